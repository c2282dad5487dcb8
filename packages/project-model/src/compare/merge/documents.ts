import { type CocosDocument, linkTo } from '../../documents/document';
import { printLike } from '../../documents/json-text';
import { linksBack } from '../../documents/mounts';
import type { JsonObject } from '../../json';
import { SceneComponent, SceneNode } from '../../tree/objects';
import type { Conflicts } from './conflicts';
import { wholly } from './meaning';
import { sameList } from './order';
import { RecordWriter } from './records';
import { Result } from './result';
import { ofEach, type Three } from './sides';
import { Structure } from './structure';
import { type Taken, ValueMerger } from './value-merger';
import { Versions } from './versions';

const OF_ASSET = wholly(['_name', '_objFlags', '__editorExtras__']);

/** Merges three versions of a scene or prefab by identity. The text has the form of ours. */
export function mergeDocuments(
  documents: Three<CocosDocument>,
  hasBase: boolean,
  conflicts: Conflicts,
): string {
  const versions = new Versions(documents, hasBase);
  const structure = new Structure(versions, conflicts);
  const result = new Result(versions.scopes, documents.ours.elements);
  const values = new ValueMerger(versions.scopes, result, conflicts);
  const { holders } = structure;
  for (const key of holders.keys()) {
    const { element } = versions.any(key);
    if (element !== undefined)
      result.slots.set(key, versions.ours.objects.has(key) ? element : result.add({}));
  }

  const asset = {
    ...versions.holderAt('root'),
    type: undefined,
    object: undefined,
    recomputed: () => OF_ASSET,
  };
  result.replace(
    0,
    values.object(
      asset,
      ofEach((side) => documents[side].elements[0]),
    ),
  );

  const taken = new Map<string, Taken[]>();
  const changedInstances = new Set<string>();
  for (const key of versions.differing) {
    const { ours, theirs } = versions.at(key);
    const instance = versions.any(key).owner?.root.key;
    if (instance !== undefined && holders.has(instance)) changedInstances.add(instance);
    if (!theirs || !holders.has(key)) continue;
    const entries = ours
      ? values.entries(versions.holderAt(key), versions.entriesAt(key))
      : versions.theirs.entriesOf(theirs).map((entry): Taken => ({ side: 'theirs', entry }));
    taken.set(key, entries);
    const slot = result.slots.get(key);
    if (slot !== undefined) result.replace(slot, values.objectOf(entries, versions.ours.elementOf(ours)));
  }

  for (const key of structure.unsettled()) {
    linkToHolder(versions, structure, result, key);
    const node = versions.any(key);
    if (!(node instanceof SceneNode)) continue;
    for (const list of ['children', 'components'] as const) {
      const keys = structure.list(key, list);
      if (!taken.has(key) && sameList(keys, structure.listIn('ours', key, list))) continue;
      if (node.owner) changedInstances.add(node.owner.root.key);
      else {
        const links = keys.map((inner) => linkTo(result.slots.get(inner) as number));
        const slot = result.slots.get(key) as number;
        if (links.length > 0 || result.elements[slot]?.[`_${list}`])
          result.update(slot, { [`_${list}`]: links });
      }
    }
  }
  const records = new RecordWriter(versions, structure, result, taken);
  for (const key of changedInstances) records.instance(key);
  records.topInfo();

  const deleted = [...versions.differing].flatMap((key) =>
    holders.has(key) ? [] : (versions.ours.objects.get(key)?.element ?? []),
  );
  const elements = result.finish(deleted);
  return elements ? printLike(documents.ours.text, elements) : documents.ours.text;
}

/** What stayed where every version has it keeps the links that it came with. */
function linkToHolder(versions: Versions, structure: Structure, result: Result, key: string): void {
  const [holder, slot] = [structure.holders.get(key), result.slots.get(key)];
  if (holder === undefined || slot === undefined) return;
  if (structure.holderIn('ours', key) === holder && (structure.holderIn('theirs', key) ?? holder) === holder)
    return;
  const stub = result.slots.get(versions.any(holder).owner?.root.key ?? '');
  const name = versions.any(key) instanceof SceneComponent ? 'node' : '_parent';
  result.update(slot, linksBack(result.elements[slot] as JsonObject, name, result.slots.get(holder), stub));
}
