import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type Json, type JsonObject, type Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import { type Asset, isImage, spriteFrame } from '@cocos-mcp/project-model/kinds';
import { findAsset } from '../../lookup/assets';
import { wrongValue } from '../../values/parse-scalars';
import { requireKnown } from './format';

const { compare } = new Intl.Collator('en', { numeric: true });

/** The urls of the images in a folder, or of the frames of a sheet, with `2` before `10`. */
function framesIn({ assets }: Project, holder: Asset): string[] {
  const inFolder = (): Asset[] =>
    assets.all().filter((one) => isImage(one) && posix.dirname(one.url) === holder.url);
  const frames = holder.subAssets.filter(({ type }) => type === spriteFrame.type);
  const stem = (url: string): string => (frames.length > 0 ? url : url.replace(/\.\w+$/, ''));
  return (frames.length > 0 ? frames : inFolder())
    .map(({ url }) => url)
    .sort((a, b) => compare(stem(a), stem(b)));
}

function keysOf(frames: Json[], sample: number): Json[] {
  return frames.map((frame, index) => [index / sample, frame]);
}

/** A track that gives `frames`, as one with a key for each. Where it has `keys` too, they have the last word. */
export function withFrameKeys(project: Project, input: Json, sample: number, label: string): Json {
  if (!isJsonObject(input) || input.frames === undefined) return input;
  const { frames, ...track } = input;
  if (track.keys !== undefined) return track;
  requireKnown(track, ['node', 'component', 'property'], `${label}, which plays at the clip's sample,`);
  const all = [frames].flat().flatMap((reference): Json[] => {
    const asset =
      typeof reference === 'string' ? findAsset(project, reference.replace(/\/$/, '')) : undefined;
    const found = !asset ? [] : asset.parent || isImage(asset) ? [asset.url] : framesIn(project, asset);
    if (found.length > 0) return found;
    throw wrongValue(`${label}.frames`, 'a folder with images, a sheet, or a list of frames', reference);
  });
  return { component: 'Sprite', property: 'spriteFrame', ...track, keys: keysOf(all, sample) };
}

/** A shown track, with the folder or sheet of which it plays each frame in turn. */
export function withFrameSource(project: Project, track: JsonObject, sample: number): JsonObject {
  const first =
    track.property === 'spriteFrame' && project.assets.byUrl(String(listOf(listOf(track.keys)[0])[1]));
  const holder = first && (first.parent ?? project.assets.byUrl(posix.dirname(first.url)));
  const isWhole = holder && isDeepStrictEqual(track.keys, keysOf(framesIn(project, holder), sample));
  return isWhole ? { ...track, frames: holder.url } : track;
}
