// Metas, settings, materials and clips, which have no objects with ids and merge by key.
import { ElementList } from '../../documents/document';
import { printLike, rewriteJsonText } from '../../documents/json-text';
import type { JsonObject } from '../../json';
import { isFields, type Value } from '../../tree/objects';
import { Scope } from '../../tree/scope';
import { valueAt } from '../../tree/values';
import type { Conflicts } from './conflicts';
import { wholly } from './meaning';
import { Result } from './result';
import { ofEach, type Three } from './sides';
import { ValueMerger, type ValueRules } from './value-merger';

export interface DataFile {
  text: string;
  /** One object, or a flat array that starts with it. */
  content: JsonObject | JsonObject[];
}

/** Such as `Hand/cc.Sprite/color`. */
function bindingOf(track: Value): string {
  const words = (value: Value): Value[] =>
    Array.isArray(value) || isFields(value)
      ? Object.entries(value).flatMap(([key, member]) => (key === '__type__' ? [] : words(member)))
      : [value ?? []].flat();
  return words(valueAt(track, ['_binding'])).join('/');
}

const itself = (item: Value): Value => item;
const byPass = (_: Value, index: number): number => index;
const by = (member: string) => (item: Value) => valueAt(item, [member]);

const RULES = {
  // An import writes these again.
  recomputed: wholly(['ver', 'imported', '__version__']),
  itemKeys: new Map<string, (item: Value, index: number) => unknown>([
    ['_tracks', bindingOf],
    ['_props', byPass],
    ['_defines', byPass],
    ['_states', byPass],
    ['files', itself],
    ['includeModules', itself],
    // By bit, so that two names for one bit conflict.
    ['layer', by('value')],
    ['collisionGroups', by('index')],
  ]),
} satisfies ValueRules;
const AT_TOP = {
  ...RULES.recomputed,
  ...wholly(['_name', '_objFlags', '__editorExtras__', '_hash', '_duration']),
};

export function mergeData(files: Three<DataFile>, hasBase: boolean, conflicts: Conflicts): string {
  const lists = ofEach((side) => [files[side].content].flat());
  const scopes = ofEach((side) => new Scope(new ElementList(lists[side])));
  const tops = ofEach((side) => lists[side][0] as JsonObject);
  const result = new Result(scopes, lists.ours);
  const holder = {
    type: tops.ours.__type__,
    path: [],
    hasBase,
    recomputed: () => AT_TOP,
    exists: () => true,
  };
  result.replace(0, new ValueMerger(scopes, result, conflicts, RULES).object(holder, tops));
  // A clip lasts as long as its longest track.
  const { base, ours, theirs } = ofEach((side) => tops[side]._duration);
  if (typeof ours === 'number' && typeof theirs === 'number' && ours !== base && theirs !== base)
    result.update(0, { _duration: Math.max(ours, theirs) });

  const { text, content } = files.ours;
  const elements = result.finish();
  if (!elements) return text;
  if (Array.isArray(content) || elements.length > 1) return printLike(text, elements);
  return rewriteJsonText(text, content, elements[0] as JsonObject);
}
