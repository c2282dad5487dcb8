// Whether an editor's copy of a document and another version mean the same.
import { recomputedOf, withoutRecomputed } from '../components/lookup';
import { withoutExposure } from '../components/scene-globals';
import { isFields, type SceneObject } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { isNestedObject } from '../tree/values';
import { diffTrees } from './diff';
import { matchByPlace } from './matching';
import { type Coverage, covers, EDITOR_TOLERANCE, type SameObject, sameValue } from './values';

export interface Difference {
  /** Of a node or component. */
  key: string;
  aspect: 'existence' | 'place' | 'value';
  /** For a value: its saved field, and for a scene's settings which part of them. */
  path?: string[];
}

interface Comparison {
  /** Counts a field that `reference` has and `tree` lacks. One that `reference` lacks never counts. */
  strict?: boolean;
  same?: SameObject;
}

/**
 * Where two versions of a document differ, apart from what loading one changes. Creator's copy has fields that an
 * older file lacks, and lacks those that a script has dropped.
 */
export function differences(
  tree: SceneTree,
  reference: SceneTree,
  { strict, same }: Comparison = {},
): Difference[] {
  if (tree === reference) return [];
  const byKey = diffTrees(reference, tree);
  // Creator makes up fileIds, each time anew, for the parts of a prefab that a tool left without.
  const mayHaveNewIds = tree.document.kind === 'prefab' && byKey.some(({ kind }) => kind !== 'set');
  const byPlace = mayHaveNewIds ? matchByPlace(reference, tree) : undefined;
  const leeway = { same: byPlace?.same ?? same, tolerance: EDITOR_TOLERANCE };
  const rule: Coverage = {
    isOpen: isNestedObject,
    same: (value, expected) => (value === undefined && !strict) || sameValue(value, expected, leeway),
  };
  return (byPlace ? diffTrees(reference, tree, byPlace) : byKey).flatMap((change): Difference[] => {
    if (change.kind === 'moved') return [{ key: change.before.key, aspect: 'place' }];
    if (change.kind !== 'set')
      return [{ key: ('node' in change ? change.node : change.component).key, aspect: 'existence' }];
    return change.fields
      .flatMap((field) => differingPaths(change.after, change.before, field, rule))
      .map((path) => ({ key: change.before.key, aspect: 'value', path }));
  });
}

/** The differences of the first list that are about the same thing as one of the second. */
export function overlap(first: Difference[], second: Difference[]): Difference[] {
  const subjectOf = ({ key, aspect, path }: Difference): string => JSON.stringify([key, aspect, path]);
  const subjects = new Set(second.map(subjectOf));
  return first.filter((difference) => subjects.has(subjectOf(difference)));
}

function differingPaths(
  object: SceneObject,
  reference: SceneObject,
  field: string,
  rule: Coverage,
): string[][] {
  // Importing names a document's root after its file.
  if (object.key === 'root' && field === '_name') return [];
  const recomputed = recomputedOf(reference)?.[field];
  const [value, expected] = [object, reference].map(({ fields }) =>
    withoutRecomputed(fields[field], recomputed),
  );
  if (field !== '_globals' || !isFields(value) || !isFields(expected))
    return covers(value, expected, rule) ? [] : [[field]];
  // A scene's settings are many in one field, and Creator changes some of them by itself.
  return Object.keys(expected)
    .filter((part) => !covers(withoutExposure(value[part]), withoutExposure(expected[part]), rule))
    .map((part) => [field, part]);
}
