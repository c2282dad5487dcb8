// What one side deleted is gone, unless the other changed it or came to depend on it.
import { engineClass, extendsEngineClass } from '../../classes/engine';
import { append } from '../../maps';
import { forEachEvent } from '../../tree/events';
import { nodeOf, SceneComponent, SceneNode, type SceneObject } from '../../tree/objects';
import { forEachReference } from '../../tree/values';
import type { Conflicts, Use } from './conflicts';
import { byProperty } from './entries';
import { sameList } from './order';
import { type Choice, opposite, type Side } from './sides';
import { holderOf, written } from './version';
import { notMerged, type Versions } from './versions';
import { isChanged } from './weigh';

/** By field, what an object points at, sends events to or cannot be without. */
function targetsOf(versions: Versions, side: Side, key: string): [field: string, target: SceneObject][] {
  const object = versions[side].objects.get(key);
  if (!object) return [];
  const targets: [string, SceneObject][] = [];
  const ignored = notMerged(object);
  for (const { field, value } of versions[side].entriesOf(object)) {
    if (ignored[field] === true) continue;
    forEachReference(value, (target) => typeof target !== 'string' && targets.push([field, target]));
    forEachEvent(value, ({ target, _componentId: type }) => {
      const listener = target instanceof SceneNode && target.component(String(type));
      if (listener) targets.push([field, listener]);
    });
  }
  for (const required of engineClass(object.type)?.requires ?? []) {
    const sibling = nodeOf(object).components.find(({ type }) => extendsEngineClass(type, required));
    if (sibling) targets.push(['', sibling]);
  }
  return targets;
}

function changesTo(versions: Versions, keeper: Choice, object: SceneObject): Use[] {
  const before = versions.base.objects.get(object.key) as SceneObject;
  const holder = versions.holderAt(object.key);
  const uses = byProperty(versions.entriesAt(object.key))
    .filter((entries) => isChanged(holder, entries, keeper))
    .map((entries): Use => {
      const [was, now] = [entries.base.at(-1), entries[keeper].at(-1)];
      return { did: 'changed', object, field: (now ?? was)?.field, was: was?.value, now: now?.value };
    });
  if (holderOf(object)?.key !== holderOf(before)?.key)
    uses.push({ did: 'moved', object, was: holderOf(before), now: holderOf(object) });
  if (!(object instanceof SceneNode)) return uses;
  const stayed = (inner: SceneObject, side: Side): boolean => {
    const twin = versions[side].objects.get(inner.key);
    return twin !== undefined && holderOf(twin)?.key === object.key;
  };
  for (const inner of [...written(object.components), ...object.children])
    if (!inner.removed && !stayed(inner, 'base')) uses.push({ did: 'added', object: inner });
  const order = (node: SceneObject, other: Side): string[] =>
    written((node as SceneNode).children).flatMap((child) => (stayed(child, other) ? child.key : []));
  if (!sameList(order(object, 'base'), order(before, keeper))) uses.push({ did: 'reordered', object });
  return uses;
}

/** The keys of what the other side deleted and `keeper` has, unless a conflict keeps it. */
export function deletedFrom(versions: Versions, keeper: Choice, conflicts: Conflicts): string[] {
  const { base, [keeper]: kept, [opposite(keeper)]: deleter } = versions;
  const isDeleted = (object: SceneObject | undefined): object is SceneObject =>
    object !== undefined && base.objects.has(object.key) && !deleter.objects.has(object.key);
  const topOf = (object: SceneObject): SceneObject => {
    const holder = holderOf(object);
    return isDeleted(holder) ? topOf(holder) : object;
  };
  const own = [...versions.differing].flatMap((key) => kept.objects.get(key) ?? []);
  const groups = new Map<SceneObject, SceneObject[]>();
  for (const object of own.filter(isDeleted)) append(groups, topOf(object), object);

  const referrers = new Map<SceneObject, Use[]>();
  for (const object of groups.size > 0 ? own : []) {
    const targets = targetsOf(versions, keeper, object.key).filter(([, target]) => isDeleted(target));
    const earlier = targets.length > 0 ? targetsOf(versions, 'base', object.key) : [];
    for (const [field, target] of targets) {
      const count = (list: typeof targets): number =>
        list.filter((other) => other[0] === field && other[1].key === target.key).length;
      if (count(targets) > count(earlier) && topOf(object) !== topOf(target))
        append(referrers, topOf(target), { did: 'referred', object, field, now: target });
    }
  }

  return [...groups].flatMap(([top, members]) => {
    const uses = [
      ...members.flatMap((member) => changesTo(versions, keeper, member)),
      ...(referrers.get(top) ?? []),
    ];
    const what = top instanceof SceneComponent || top.element === undefined ? 'removed' : 'deleted';
    const isKept =
      uses.length > 0 &&
      conflicts.raise({
        kind: 'deleted',
        object: top,
        path: [],
        values: { base: 'there', [opposite(keeper)]: what },
        uses,
      }) === keeper;
    return isKept ? [] : members.map(({ key }) => key);
  });
}
