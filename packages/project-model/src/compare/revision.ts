import { createHash } from 'node:crypto';
import { engineClass } from '../classes/engine';
import type { Recomputed } from '../components/behaviour';
import { recomputedOf, withoutRecomputed } from '../components/lookup';
import { indexOf, isNodeElement } from '../documents/document';
import type { Json, JsonObject } from '../json';
import { hashText, mixHashes } from '../tree/hash';
import type { SceneTree } from '../tree/scene-tree';

/** Keys that only mirror the tree, as a node's `_parent` does too, or hold the editor's own state. */
const IGNORED_KEYS = [
  '_objFlags',
  '__editorExtras__',
  '__expectedType__',

  'nestedPrefabInstanceRoots',
];
const MAX_CACHED_KEYS = 10_000;
const keyHashes = new Map<string, number>();
/** Of engine classes only. */
const defaultHashes = new Map<string, Map<string, number>>();
const numberBits = new Float64Array(1);
const numberWords = new Int32Array(numberBits.buffer);

/** Zero for a key that does not count. */
function hashKey(key: string): number {
  let hash = keyHashes.get(key);
  if (hash === undefined) {
    hash = IGNORED_KEYS.includes(key) ? 0 : hashText(key) | 1;
    if (keyHashes.size < MAX_CACHED_KEYS) keyHashes.set(key, hash);
  }
  return hash;
}

/** Hashes meaning, not bytes: element order, key order, and null or default against absent make no difference. */
class ContentHasher {
  /** By element: the place in the tree of a node or component, or the hash of another object. */
  readonly known: (number | undefined)[] = [];

  constructor(private readonly elements: readonly JsonObject[]) {}

  object(object: JsonObject, recomputed?: Recomputed): number {
    const defaults = this.defaultsOf(object.__type__);
    let sum = 7;
    for (const key in object) {
      const keyHash = hashKey(key);
      if (keyHash === 0 || (key === '_parent' && isNodeElement(object))) continue;
      const value = recomputed ? withoutRecomputed(object[key], recomputed[key]) : object[key];
      if (value === undefined || value === null) continue;
      const hash = this.value(value as Json);
      if (hash !== defaults?.get(key)) sum = (sum + mixHashes(keyHash, hash)) | 0;
    }
    return sum;
  }

  private value(value: Json): number {
    if (typeof value === 'number') {
      numberBits[0] = value + 0;
      return mixHashes(numberWords[0] as number, numberWords[1] as number) ^ 0x5bd1e995;
    }
    if (typeof value === 'string') return hashText(value);
    if (typeof value === 'boolean') return value ? 1 : 2;
    if (value === null) return 3;
    if (Array.isArray(value))
      return value.reduce<number>((hash, item) => mixHashes(hash, this.value(item)), 4);
    const index = indexOf(value);
    if (index === undefined) return this.object(value);
    const element = this.elements[index];
    if (element && this.known[index] === undefined) {
      this.known[index] = 5;
      this.known[index] = this.object(element);
    }
    return this.known[index] ?? 6;
  }

  private defaultsOf(type: Json | undefined): Map<string, number> | undefined {
    if (typeof type !== 'string') return undefined;
    let hashes = defaultHashes.get(type);
    const info = hashes ? undefined : engineClass(type);
    if (info) {
      hashes = new Map();
      defaultHashes.set(type, hashes);
      for (const [key, field] of Object.entries(info.kind === 'value' ? {} : info.fields))
        if (field.default !== undefined) hashes.set(key, this.value(field.default));
    }
    return hashes;
  }
}

const revisions = new WeakMap<SceneTree, string>();

/** Changes when the document's own content does, but not with its formatting or with what the engine recomputes. */
export function revisionOf(tree: SceneTree): string {
  let revision = revisions.get(tree);
  if (revision === undefined) {
    revision = computeRevision(tree);
    revisions.set(tree, revision);
  }
  return revision;
}

/** For an editor's copy of a file that nobody has edited: loading alone can change a document's content. */
export function shareRevision(copy: SceneTree, original: SceneTree): void {
  revisions.set(copy, revisionOf(original));
}

function computeRevision({ document, root }: SceneTree): string {
  const written = root.writtenObjects();
  const hasher = new ContentHasher(document.elements);
  hasher.known[0] = 8;
  written.forEach((object, place) => {
    hasher.known[object.element as number] = mixHashes(9, place);
  });
  const hashes = Int32Array.from(written, (object) => {
    const element = document.elements[object.element as number] as JsonObject;
    // The stub of an instance has no place of its own to leave out.
    if (object.owner && !('_lpos' in element)) return hasher.object(element);
    // Importing renames a scene's root, and gives it the asset's uuid.
    const recomputed =
      object === root && root.isScene ? ({ _name: true, _id: true } as const) : recomputedOf(object);
    return hasher.object(element, recomputed);
  });
  return `r${createHash('sha256').update(hashes).digest('hex').slice(0, 10)}`;
}
