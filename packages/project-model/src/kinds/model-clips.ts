import { posix } from 'node:path';
import { listOf } from '../documents/document';
import { type Json, type JsonObject, jsonAt, withJsonAt } from '../json';
import type { Asset } from './kind';

// Each import of a model makes its clips anew from the splits in `animationImportSettings`, and copies the
// values of a split over those of its clip.

/** A clip's settings, and what a split calls each. */
const IN_SPLIT = { wrapMode: 'wrapMode', speed: 'speed', sample: 'fps' };

function takesOf(userData: Json | undefined): Json[] {
  return listOf(jsonAt(userData, 'animationImportSettings'));
}

/** The split that a model's clip is made from, and the take that holds it. */
export function splitOf(clip: Asset): { take: Json; split: Json } | undefined {
  const all = takesOf(clip.parent?.userData).flatMap((take) =>
    listOf(jsonAt(take, 'splits')).map((split) => ({ take, split })),
  );
  const name = posix.basename(clip.url, '.animation');
  return (
    all.find(({ split }) => jsonAt(split, 'previousId') === clip.uuid.split('@').at(-1)) ??
    all.find(({ split }) => jsonAt(split, 'previousId') === undefined && jsonAt(split, 'name') === name)
  );
}

/** The values that the next import gives a clip. */
export function splitValues(clip: Asset): JsonObject {
  const { take, split } = splitOf(clip) ?? {};
  if (!split) return {};
  return {
    wrapMode: jsonAt(split, 'wrapMode') ?? 2,
    speed: jsonAt(split, 'speed'),
    sample: jsonAt(split, 'fps') ?? jsonAt(take, 'fps'),
  };
}

/** A model's meta with these values in the clip's split. */
export function withSplitValues(meta: Json, clip: Asset, values: JsonObject): Json {
  const { take, split } = splitOf(clip) ?? {};
  if (!take || !split) return meta;
  const changed = Object.entries(IN_SPLIT).reduce<Json>(
    (all, [name, key]) => (values[name] === undefined ? all : withJsonAt(all, [key], values[name])),
    split,
  );
  const splits = listOf(jsonAt(take, 'splits')).map((other) => (other === split ? changed : other));
  const takes = takesOf(clip.parent?.userData).map((other) =>
    other === take ? withJsonAt(take, ['splits'], splits) : other,
  );
  return withJsonAt(meta, ['userData', 'animationImportSettings'], takes);
}
