import type { Change } from '@cocos-mcp/contract';
import { type Json, type JsonObject, jsonAt, type Project, withDottedValues } from '@cocos-mcp/project-model';
import { ASSETS_URL, unlinkedPath } from '@cocos-mcp/project-model/assets';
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
import { projectValues, strandedBits } from '../../settings/project';
import { flatViewOf, revisionsOf, SETTINGS, storedOf } from '../../settings/view';

function holds(stored: JsonObject, values: Record<string, Json>): boolean {
  return Object.entries(values).every(([key, value]) => jsonAt(stored, ...key.split('.')) === value);
}

/** Each entry of the Build panel has a start scene of its own, which is the person's. */
function otherStarts({ settings }: Project, { uuid }: Asset): string[] {
  return settings.buildEntries().some((options) => (options.startScene ?? uuid) !== uuid)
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
        requireWritable(unlinkedPath(project.files, settingsFile(name)), settingsFile(name));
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
