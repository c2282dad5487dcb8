import type { Change, SettingsChange } from '@cocos-mcp/contract';
import { type Json, type JsonObject, jsonAt } from '@cocos-mcp/project-model';
import { engineEnum } from '@cocos-mcp/project-model/classes';
import { listOf } from '@cocos-mcp/project-model/documents';
import { type Bits, changedBits, changedMatrix } from './named-bits';
import { type Stored, viewOf } from './view';

const ENGINE_LAYERS = Object.keys(engineEnum('Layers.Enum') ?? {});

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

export function projectValues(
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
export function strandedBits(planned: Change[]): string[] {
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
