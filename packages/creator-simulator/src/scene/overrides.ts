import { type Bag, isBag, valueAt } from '../bag';
import { classes } from './classes';
import {
  copyData,
  dataKeys,
  isInsideInstance,
  isLive,
  isPart,
  type LiveNode,
  markRelinked,
  origins,
  type Part,
  referencesIn,
  relinks,
  targetInfo,
} from './objects';

function snapshotOf(part: Part): Bag {
  return copyData(Object.fromEntries(dataKeys(part).map((key) => [key, part[key]])));
}

function isWhole(value: unknown): boolean {
  return !isLive(value) || Boolean(classes.get(value.__type__)?.inline);
}

/** The paths at which two values differ, at the grain of Creator's overrides: arrays by length and element. */
function changedPaths(before: unknown, after: unknown, path: string[]): string[][] {
  if (before === after) return [];
  if (isPart(before) || isPart(after)) return [path];
  if (Array.isArray(before) && Array.isArray(after)) {
    const resized = before.length === after.length ? [] : [[...path, 'length']];
    return [
      ...resized,
      ...after.flatMap((item, index) => changedPaths(before[index], item, [...path, `${index}`])),
    ];
  }
  if (!isBag(before) || !isBag(after) || before.__type__ !== after.__type__) return [path];
  const inner = Object.keys({ ...before, ...after }).flatMap((key) =>
    changedPaths(before[key], after[key], [...path, key]),
  );
  return isWhole(after) && inner.length > 0 ? [path] : inner;
}

function startsWith(path: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((key, index) => path[index] === key);
}

/** Notes in the instance that one path of one of its parts now differs from the prefab. */
export function recordOverride(part: Part, changed: string[], top: LiveNode): void {
  const origin = origins.get(part);
  const instance = origin?.root._prefab?.instance;
  if (!origin || !instance) return;
  const own = instance.propertyOverrides.filter(
    (one) => `${one.targetInfo?.localID}` === `${origin.localID}`,
  );
  const covering = own.findLast((one) => startsWith(changed, one.propertyPath));
  const path = covering?.propertyPath ?? changed;
  const value = valueAt(part, path);

  for (const marked of relinks.get(part)?.keys() ?? []) {
    if (startsWith(marked.split('.'), changed)) relinks.get(part)?.delete(marked);
  }
  for (const reference of referencesIn(valueAt(part, changed), changed)) {
    if (isInsideInstance(reference.target)) markRelinked(part, reference.path, top);
  }
  const superseded = own.filter((one) => one !== covering && startsWith(one.propertyPath, path));
  instance.propertyOverrides = instance.propertyOverrides.filter((one) => !superseded.includes(one));
  if (covering) covering.value = copyData(value);
  else if (!(isPart(value) && isInsideInstance(value))) {
    instance.propertyOverrides.push({
      __type__: 'CCPropertyOverrideInfo',
      targetInfo: own[0]?.targetInfo ?? targetInfo(origin.localID),
      propertyPath: path,
      value: copyData(value),
    });
  }
}

/** Runs an edit of one node and records an override for whatever it changed on the node or its components. */
export function recordingOverrides(node: LiveNode, top: LiveNode, edit: () => void): void {
  const watched = [node, ...node._components].filter((part) => origins.has(part));
  const before = watched.map(snapshotOf);
  try {
    edit();
  } finally {
    watched.forEach((part, index) => {
      for (const key of dataKeys(part)) {
        for (const path of changedPaths(before[index]?.[key], part[key], [key]))
          recordOverride(part, path, top);
      }
    });
  }
}
