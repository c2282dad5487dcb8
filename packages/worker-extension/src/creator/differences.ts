import { diffTrees, type TreeChange } from '@cocos-mcp/project-model/compare';
import { recomputedOf, withoutRecomputed } from '@cocos-mcp/project-model/components';
import { isNestedObject } from '@cocos-mcp/project-model/edit';
import {
  isFields,
  nodeOf,
  type SameObject,
  SceneNode,
  type SceneObject,
  type SceneTree,
  sameValue,
  type Value,
} from '@cocos-mcp/project-model/tree';

export interface Comparison {
  /** Counts a field that `reference` has and `tree` lacks. One that `reference` lacks never counts. */
  strict?: boolean;
  same?: SameObject;
}

/** Loading and saving a transform or a colour moves its last digits. */
const TOLERANCE = 1e-6;

/**
 * Where two versions of a document differ in meaning, as labels that can be compared between comparisons.
 * Creator's copy has fields that an older file lacks, and lacks those that a script has dropped.
 */
export function differences(tree: SceneTree, reference: SceneTree, comparison: Comparison = {}): Set<string> {
  if (tree === reference) return new Set();
  const changes = diffTrees(reference, tree);
  const byPlace = changes.some(({ kind }) => kind !== 'set')
    ? differencesByPlace(tree, reference, comparison)
    : undefined;
  return new Set(byPlace ?? changes.flatMap((change) => labelsOf(change, comparison)));
}

/**
 * Creator makes up fileIds, each time anew, for the parts of a prefab that a tool left without. Nothing unless the
 * two trees have the same shape.
 */
function differencesByPlace(
  tree: SceneTree,
  reference: SceneTree,
  comparison: Comparison,
): string[] | undefined {
  if (tree.document.kind !== 'prefab') return undefined;
  const [objects, twins] = [tree.root.objects(), reference.root.objects()];
  const twinOf = new Map(objects.map((object, index) => [object, twins[index]]));
  const same: SameObject = (a, b) => twinOf.get(a) === b;
  const holderOf = (object: SceneObject): SceneObject =>
    object instanceof SceneNode ? (object.parent ?? object) : nodeOf(object);
  const labels: string[] = [];
  for (const [object, twin] of twinOf) {
    if (!twin || object.type !== twin.type || !same(holderOf(object), holderOf(twin))) return undefined;
    if (object.key !== twin.key && tree.byKey(twin.key)) return undefined;
    const parts = Object.keys(twin.fields).flatMap((field) =>
      differingParts(object, twin, field, { ...comparison, same }),
    );
    labels.push(...parts.map((part) => `${twin.key} ${part}`));
  }
  return objects.length === twins.length ? labels : undefined;
}

function labelsOf(change: TreeChange, comparison: Comparison): string[] {
  switch (change.kind) {
    case 'set':
      return change.fields
        .flatMap((field) => differingParts(change.after, change.before, field, comparison))
        .map((part) => `${change.after.key} ${part}`);
    case 'moved':
      return [`${change.after.key} moved`];
    case 'created':
    case 'deleted':
      return [`${change.node.key} exists`];
    default:
      return [`${change.component.key} exists`];
  }
}

function differingParts(
  object: SceneObject,
  reference: SceneObject,
  field: string,
  comparison: Comparison,
): string[] {
  // Importing names a document's root after its file.
  if (object.key === 'root' && field === '_name') return [];
  const recomputed = recomputedOf(reference)?.[field];
  const [value, expected] = [object, reference].map(({ fields }) =>
    withoutRecomputed(fields[field], recomputed),
  );
  if (field !== '_globals' || !isFields(value) || !isFields(expected))
    return agrees(value, expected, comparison) ? [] : [field];
  // A scene's settings are many in one field, and Creator changes some of them by itself.
  return Object.keys(expected)
    .filter((part) => !agrees(withoutExposure(value[part]), withoutExposure(expected[part]), comparison))
    .map((part) => `${field}.${part}`);
}

/** As it draws, the engine keeps the sky's exposure in the last component of its colour. */
function withoutExposure(settings: Value): Value {
  if (!isFields(settings) || settings.__type__ !== 'cc.AmbientInfo') return settings;
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [
      key,
      key.startsWith('_skyColor') ? withoutRecomputed(value, ['w']) : value,
    ]),
  );
}

function agrees(value: Value, expected: Value, comparison: Comparison): boolean {
  if (expected === undefined || (value === undefined && !comparison.strict)) return true;
  if (Array.isArray(value) && Array.isArray(expected)) {
    return (
      value.length === expected.length &&
      expected.every((item, index) => agrees(value[index], item, comparison))
    );
  }
  if (isNestedObject(value) && isNestedObject(expected)) {
    return Object.keys(expected).every((key) => agrees(value[key], expected[key], comparison));
  }
  return sameValue(value, expected, comparison.same, TOLERANCE);
}
