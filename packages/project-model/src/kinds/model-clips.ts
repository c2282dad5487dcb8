import { posix } from 'node:path';
import { listOf } from '../documents/document';
import { isJsonObject, type Json, type JsonObject, jsonAt, withJsonAt } from '../json';
import { subAssetId } from '../uuid';
import type { Asset, Meta } from './kind';

// Each import of a model makes its clips anew from the splits in `animationImportSettings`, and copies the
// values of a split over those of its clip.

/** A clip's settings, and what a split calls each. */
const IN_SPLIT = { wrapMode: 'wrapMode', speed: 'speed', sample: 'fps' };

function takesOf(userData: Json | undefined): Json[] {
  return listOf(jsonAt(userData, 'animationImportSettings'));
}

export const CLIP_IMPORTER = ['gltf-animation', '1.0.18'] as const;

/** A stretch of a take, in seconds. `previousId` is the id of its clip, which so outlasts a new name. */
export interface Split extends JsonObject {
  name: string;
  from: number;
  to: number;
  previousId?: string;
}

export function clipIdOf({ name, previousId }: Split): string {
  return previousId ?? subAssetId(`${name}.animation`);
}

/** Each with its take, and that one's place. */
export function splitsOf(userData: Json | undefined): { take: JsonObject; place: number; split: Split }[] {
  return (takesOf(userData) as JsonObject[]).flatMap((take, place) =>
    (listOf(jsonAt(take, 'splits')).filter(isJsonObject) as Split[]).map((split) => ({ take, place, split })),
  );
}

/** The clips that an import makes of a model's splits. */
export function clipPartsOf(
  userData: Json,
): { id: string; name: string; importer: string; userData: JsonObject }[] {
  return splitsOf(userData).map(({ take, place, split }) => ({
    id: clipIdOf(split),
    name: `${split.name}.animation`,
    importer: CLIP_IMPORTER[0],
    userData: {
      gltfIndex: place,
      wrapMode: split.wrapMode,
      ...(split.speed !== undefined && { speed: split.speed }),
      sample: split.fps ?? take.fps,
      span: { from: split.from, to: split.to },
    },
  }));
}

/** A model's meta with these splits, by the place of their take, and with the clips that come of them. */
export function withSplits(meta: Meta, splits: Split[][]): Meta {
  const takes = takesOf(meta.userData).map((take, place) =>
    withJsonAt(take, ['splits'], splits[place] ?? []),
  );
  const userData = { ...meta.userData, animationImportSettings: takes };
  const [importer, ver] = CLIP_IMPORTER;
  const clips = clipPartsOf(userData).map(({ id, name, userData: own }): [string, Meta] => {
    const old = meta.subMetas[id];
    const blank = { importer, uuid: `${meta.uuid}@${id}`, displayName: '', id, name, userData: {}, ver };
    const part = old ?? { ...blank, imported: false, files: [], subMetas: {} };
    return [id, { ...part, name, userData: { ...old?.userData, ...own } }];
  });
  const kept = Object.entries(meta.subMetas).filter(
    ([id, part]) => part.importer !== importer || clips.some(([other]) => other === id),
  );
  return { ...meta, userData, subMetas: Object.fromEntries([...kept, ...clips]) };
}

/** The split that a model's clip is made from, and the take that holds it. */
export function splitOf(clip: Asset): { take: Json; split: Json } | undefined {
  const all = splitsOf(clip.parent?.userData);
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
