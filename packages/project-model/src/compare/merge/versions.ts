import type { Recomputed } from '../../components/behaviour';
import { recomputedOf } from '../../components/lookup';
import { BOOKKEEPING } from '../../components/properties';
import type { CocosDocument } from '../../documents/document';
import { ModelError } from '../../errors';
import type { Json, JsonObject } from '../../json';
import { memoized } from '../../maps';
import type { SceneObject } from '../../tree/objects';
import { SCRIPT_STRUCTURAL_KEYS, type Scope, STRUCTURAL_KEYS, structuralKeysOf } from '../../tree/scope';
import { sameValue } from '../values';
import { type Entry, sameEntries } from './entries';
import { assignKeys } from './keys';
import { wholly } from './meaning';
import { ofEach, type Side, type Three } from './sides';
import { LEFTOVERS, Version } from './version';
import type { Holder } from './weigh';

/** The structure is merged apart, and ids and the editor's own state are nobody's change. */
const ofStructure = memoized((keys: ReadonlySet<string>) =>
  wholly([...keys].filter((key) => key !== '__type__')),
);
/** An instance's `_prefab` says which prefab it is. */
const ofInstance = (keys: ReadonlySet<string>): Recomputed =>
  wholly([...keys, ...BOOKKEEPING].filter((key) => !['__type__', '_prefab', '_name'].includes(key)));
const OF_STUB = ofInstance(STRUCTURAL_KEYS);
/** A part may be a script's component. */
const OF_PART = ofInstance(SCRIPT_STRUCTURAL_KEYS);
/** Importing names a document's root after its file. */
const OF_ROOT = wholly(['_name', LEFTOVERS]);

export function notMerged(object: SceneObject): Recomputed {
  const inInstance = object.element === undefined ? OF_PART : OF_STUB;
  return {
    ...(object.owner ? inInstance : ofStructure(structuralKeysOf(object.type))),
    ...(object.key === 'root' && OF_ROOT),
    ...recomputedOf(object),
  };
}

/** Deleting never leaves those. They come from damage, and must not pass for deletions. */
function requireNoNewStrays(version: Version, others: Version[]): void {
  const idIn = ({ document }: Version, { _id, _prefab, __prefab }: JsonObject): Json | undefined =>
    _id || document.follow(_prefab ?? __prefab)?.fileId;
  const strays = version.strays();
  if (strays.length === 0) return;
  const inTree = new Set(
    others.flatMap((other) =>
      other.document.elements.flatMap(
        (element, index) => (other.scope.objects[index] && idIn(other, element)) || [],
      ),
    ),
  );
  const stray = strays.find((element) => inTree.has(idIn(version, element) ?? ''));
  if (!stray) return;
  const name = JSON.stringify(stray._name || stray.__type__);
  throw new ModelError(
    'UNREADABLE_FILE',
    `${version.document.url} is damaged: it still holds ${name}, which its node no longer lists.`,
  );
}

/** The three versions of a document, with the same key for the same thing in each. */
export class Versions implements Three<Version> {
  readonly base: Version;
  readonly ours: Version;
  readonly theirs: Version;
  readonly scopes: Three<Scope>;
  /** The keys of what only one side has, or what the two sides save differently. */
  readonly differing = new Set<string>();

  constructor(
    documents: Three<CocosDocument>,
    private readonly hasBase: boolean,
  ) {
    const versions = ofEach((side) => new Version(documents[side]));
    ({ base: this.base, ours: this.ours, theirs: this.theirs } = versions);
    this.scopes = ofEach((side) => versions[side].scope);
    requireNoNewStrays(this.ours, [this.base, this.theirs]);
    requireNoNewStrays(this.theirs, [this.base, this.ours]);
    assignKeys(versions);
    const { ours, theirs } = this;
    for (const [key, object] of ours.objects) {
      const twin = theirs.objects.get(key);
      const isSame =
        twin &&
        sameValue(ours.scope.resolve(ours.elementOf(object)), theirs.scope.resolve(theirs.elementOf(twin))) &&
        sameEntries(ours.recordsOf(object), theirs.recordsOf(twin));
      if (!isSame) this.differing.add(key);
    }
    for (const key of theirs.objects.keys()) if (!ours.objects.has(key)) this.differing.add(key);
  }

  at(key: string): Three<SceneObject | undefined> {
    return ofEach((side) => this[side].objects.get(key));
  }

  /** As ours has it, or else as another version does. */
  any(key: string): SceneObject {
    return (this.ours.objects.get(key) ??
      this.theirs.objects.get(key) ??
      this.base.objects.get(key)) as SceneObject;
  }

  entriesAt(key: string): Three<Entry[]> {
    return ofEach((side) => this[side].entriesOf(this[side].objects.get(key)));
  }

  holderAt(key: string): Holder {
    const [objects, object] = [this.at(key), this.any(key)];
    return {
      // The class of what an override sets is in the prefab.
      type: object.owner ? undefined : object.type,
      object,
      path: [],
      hasBase: this.hasBase && objects.base !== undefined,
      recomputed: memoized((side: Side) => notMerged(objects[side] ?? object)),
      exists: (side, other) => this[side].objects.has(other),
    };
  }
}
