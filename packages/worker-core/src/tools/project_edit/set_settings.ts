import type { Change, SettingsChange } from '@cocos-mcp/contract';
import { type Json, type JsonObject, jsonAt, type Project, withDottedValues } from '@cocos-mcp/project-model';
import { ASSETS_URL } from '@cocos-mcp/project-model/assets';
import { engineEnum } from '@cocos-mcp/project-model/classes';
import { listOf } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { START_SCENE_KEYS, settingsFile } from '@cocos-mcp/project-model/settings';
import { observedState, valueChanges } from '../../assets/meta-values';
import { requireWritable } from '../../disk/operations';
import { Seen } from '../../disk/seen';
import { findScene } from '../../lookup/documents';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';
import { builderValues } from '../../settings/builder';
import { moduleValues } from '../../settings/modules';
import { type Bits, changedBits, changedMatrix } from '../../settings/named-bits';
import { revisionsOf, SETTINGS, type Stored, storedOf, viewOf } from '../../settings/view';

const ENGINE_LAYERS = Object.keys(engineEnum('Layers.Enum') ?? {});

/** One value for each thing that a change can name. */
function flatViewOf(stored: Stored): JsonObject {
  const { modules, gravity, startScene, ...sections } = viewOf(stored);
  const switches = Object.fromEntries(modules.map((name) => [name, true]));
  const named = Object.fromEntries(
    Object.entries({ ...sections, modules: switches }).flatMap(([section, members]) =>
      Object.entries(members ?? {}).map(([name, value]) => [`${section}.${name}`, value]),
    ),
  );
  return { ...named, gravity, startScene };
}

/** A list of named entries with these numbers. An entry that stays keeps its place and its other keys. */
function entriesFor(list: Json | undefined, bits: Bits, numbered: (bit: number) => JsonObject): Json[] {
  const nameOf = (item: Json): string => String(jsonAt(item, 'name') ?? '');
  const kept = listOf(list).filter((item) => nameOf(item) === '' || nameOf(item) in bits);
  const added = Object.keys(bits).filter((name) => !kept.some((item) => nameOf(item) === name));
  return [...kept, ...added.map((name) => ({ name }))].map((item) => {
    const bit = bits[nameOf(item)];
    return bit === undefined ? item : { ...(item as JsonObject), ...numbered(bit) };
  });
}

function projectValues(
  stored: Stored,
  { designResolution, layers, physicsGroups, collisions, gravity = [] }: SettingsChange,
): Record<string, Json> {
  const view = viewOf(stored);
  const values: Record<string, Json> = {};
  if (designResolution)
    values['general.designResolution'] = { ...view.designResolution, ...designResolution };
  for (const [axis, value] of gravity.entries())
    if (value !== view.gravity[axis]) values[`physics.gravity.${'xyz'[axis]}`] = value;
  if (layers) {
    const bits = changedBits(view.layers, layers, {
      what: 'layer',
      first: 0,
      last: 19,
      reserved: ENGINE_LAYERS,
    });
    values.layer = entriesFor(stored.project.layer, bits, (bit) => ({ value: 2 ** bit }));
  }
  if (!physicsGroups && !collisions) return values;
  const { physics } = stored.project;
  const groups = changedBits(view.physicsGroups, physicsGroups ?? {}, {
    what: 'physics group',
    first: 1,
    last: 31,
    reserved: ['DEFAULT'],
  });
  const [before, after] = [
    { DEFAULT: 0, ...view.physicsGroups },
    { DEFAULT: 0, ...groups },
  ];
  if (physicsGroups)
    values['physics.collisionGroups'] = entriesFor(jsonAt(physics, 'collisionGroups'), groups, (index) => ({
      index,
    }));
  values['physics.collisionMatrix'] = changedMatrix(
    jsonAt(physics, 'collisionMatrix'),
    before,
    after,
    collisions ?? {},
  );
  return values;
}

/** Documents store the bit and not the name, so only a rename takes them along. */
function strandedBits(planned: Change[]): string[] {
  const sectionOf = ({ property = '' }: Change): string | undefined =>
    /^(layers|physicsGroups)\./.exec(property)?.[1];
  const isRenamed = (change: Change): boolean =>
    change.after === undefined &&
    planned.some(
      (other) =>
        sectionOf(other) === sectionOf(change) && other.before === undefined && other.after === change.before,
    );
  return planned
    .filter((change) => sectionOf(change) && change.before !== undefined && !isRenamed(change))
    .map(
      ({ property, before }) =>
        `Whatever uses ${property} in a scene or prefab keeps bit ${before}, which loses that name.`,
    );
}

function holds(stored: JsonObject, values: Record<string, Json>): boolean {
  return Object.entries(values).every(([key, value]) => jsonAt(stored, ...key.split('.')) === value);
}

/** Each entry of the Build panel has a start scene of its own, which is the person's. */
function otherStarts({ settings }: Project, { uuid }: Asset): string[] {
  const tasks = Object.values(
    jsonAt(settings.readable('local/builder'), 'BuildTaskManager', 'taskMap') ?? {},
  );
  return tasks.some((task) => (jsonAt(task, 'options', 'startScene') ?? uuid) !== uuid)
    ? ["The entries in Creator's Build panel keep their own start scene. Give build_control build a scene."]
    : [];
}

export const setSettings: Handler<'project_edit.set_settings'> = async (input, context) => {
  const { project, host } = context;
  const scene = findScene(project, input.settings.startScene);
  const starts = Object.entries(START_SCENE_KEYS).flatMap(([name, key]) =>
    scene ? [[name, { [key]: scene.uuid }] as const] : [],
  );
  const seen = new Seen(project.root).look(
    ...['project', 'engine', 'builder', ...starts.map(([name]) => name)].map((name) =>
      project.settings.pathOf(name),
    ),
  );
  project.refresh();
  const stored = storedOf(project);
  const values = {
    project: projectValues(stored, input.settings),
    engine: moduleValues(stored.engine, input.settings.modules ?? {}),
    builder: builderValues(stored.builder, input.settings),
  };
  const before = flatViewOf(stored);
  const wanted = flatViewOf({
    project: withDottedValues(stored.project, values.project) as JsonObject,
    engine: withDottedValues(stored.engine, values.engine) as JsonObject,
    builder: withDottedValues(stored.builder, values.builder) as JsonObject,
    startScene: scene?.url ?? stored.startScene,
  });
  const planned = valueChanges(before, wanted);
  const packages = [...Object.entries(values), ...starts].filter(([, own]) => Object.keys(own).length > 0);
  const isLonely = ({ property = '', before: had, after }: Change): boolean =>
    property.startsWith('collisions.') && had === undefined && listOf(after as Json).length === 0;
  const step: WriteStep = {
    url: SETTINGS,
    seen,
    revision: revisionsOf(stored)[SETTINGS],
    unchanged:
      planned.length === 0 && starts.every(([name, own]) => holds(project.settings.stored(name), own)),
    warnings: [
      ...planned
        .filter(isLonely)
        .map(({ property }) => `A new group collides with nothing until ${property} is set.`),
      ...strandedBits(planned),
      ...(scene ? otherStarts(project, scene) : []),
    ],
    effect:
      Object.keys(values.engine).length > 0
        ? {
            texts: [
              [
                project.settings.pathOf('engine'),
                JSON.stringify(withDottedValues(stored.engine, values.engine)),
              ],
            ],
            urls: [ASSETS_URL],
          }
        : undefined,
    planned: () => planned,
    async preflight() {
      for (const [name] of packages) {
        requireWritable(project.settings.pathOf(name), settingsFile(name));
        // Throws for a broken file.
        project.settings.stored(name);
      }
    },
    async execute() {
      for (const [name, own] of packages) await host.assets.saveSettings(name, own, seen);
    },
    async observe() {
      const now = storedOf(project);
      return { ...observedState(before, wanted, flatViewOf(now)), revisions: revisionsOf(now) };
    },
  };
  return runWrite(context, input, [step]);
};
