// What is known of a prefab's copies without making them, so that its instances can stay folded.
import type { CocosDocument } from '../documents/document';
import { attempt, ModelError } from '../errors';
import { memoized } from '../maps';
import type { PrefabSource } from './expand';
import { visitLastFirst } from './identities';
import type { Instance, Outline, SceneNode } from './objects';
import { forEachReference } from './values';

export interface KnownPrefab {
  /** Absent for a prefab whose instances cannot stay folded. */
  outline: Outline | undefined;
  /** The versions of its nested prefabs that the outline was made from. */
  prefabs: PrefabSource;
  /** Its own, and theirs. */
  urls: ReadonlySet<string>;
}

const known = new WeakMap<CocosDocument, KnownPrefab & { nested: Map<string, ReturnType<PrefabSource>> }>();

/** The same object for as long as the prefab, and all that is nested in it, stays the same. Nothing for a broken one. */
export function knownPrefab(
  prefab: CocosDocument,
  source: PrefabSource,
  learn: (prefabs: PrefabSource) => Outline | undefined,
): KnownPrefab | undefined {
  const last = known.get(prefab);
  if (last && [...last.nested].every(([uuid, version]) => source(uuid) === version)) return last;
  const nested = new Map<string, ReturnType<PrefabSource>>();
  const outline = attempt(() => learn(memoized(source, nested)));
  if (outline instanceof ModelError) return undefined;
  const urls = new Set(
    [prefab, ...nested.values()].flatMap((each) => (typeof each === 'string' ? [] : each.url)),
  );
  const learnt = { outline, prefabs: pinnedTo(nested), urls, nested };
  known.set(prefab, learnt);
  return learnt;
}

/** Apart from `knownPrefab`, so that it keeps no project alive. */
function pinnedTo(versions: Map<string, ReturnType<PrefabSource>>): PrefabSource {
  return (uuid) => versions.get(uuid) ?? 'missing';
}

function levelsBelow(node: SceneNode): number {
  return node.children.reduce((most, child) => Math.max(most, levelsBelow(child) + 1), 0);
}

/** Nothing unless each object has an address of its own, and the root's values can be read without the rest. */
export function outlineOf({ root, targets }: Instance): Outline | undefined {
  let refersInside = false;
  forEachReference(root.fields, (target) => {
    refersInside ||= typeof target !== 'string';
  });
  if (refersInside || root.instance || targets.size !== root.objects().length) return undefined;
  const addressOf = new Map([...targets].map(([address, object]) => [object, address]));
  const addresses: string[] = [];
  const componentTypes = new Set<string>();
  visitLastFirst(root, 0, (node) => {
    if (node !== root) addresses.push(addressOf.get(node) as string);
    for (const { type } of node.components) componentTypes.add(type);
  });
  return { addresses, componentTypes, levels: levelsBelow(root) };
}
