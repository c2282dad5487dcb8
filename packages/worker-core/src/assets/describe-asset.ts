import { posix } from 'node:path';
import { jsonReply, LIMITS, Refusal, toErrorBody } from '@cocos-mcp/contract';
import {
  type Asset,
  builtinEffect,
  bundlePlaceOf,
  extensionOf,
  frameOf,
  type JsonObject,
  jsonAt,
  listOf,
  type Project,
  parseJsonText,
  pictureSize,
  withSubAssets,
} from '@cocos-mcp/project-model';
import type { Handler } from '../context';
import { pageOf } from '../paging';
import { contentsOf, type Entry, locate, revisionOfEntry } from './entries';
import { formatOf } from './formats';
import { importerValues } from './importer-settings';
import { plainText, readBytes } from './text-files';

const MAX_SUB_ASSETS = 40;
const MAX_IMAGE_BYTES = 3 * 1024 * 1024;
const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.webp', 'image/webp'],
]);
/** Text pages break after a line, or after this many characters of a very long one. */
const PIECE = /[^\n]{1,2000}\n?|\n/gu;

function valuesOf(project: Project, asset: Asset | undefined, entry: Entry | undefined): JsonObject {
  const format = entry && !entry.isFolder && formatOf(entry.url);
  if (!format) return asset && asset.origin !== 'builtin' ? importerValues(asset) : {};
  const values = format.show(project, parseJsonText(readBytes(project, entry).toString(), entry.url));
  if (JSON.stringify(values).length <= LIMITS.pageCharacters) return values;
  const counted = listOf(values.tracks).map((track) => ({
    ...(track as JsonObject),
    keys: listOf(jsonAt(track, 'keys')).length,
  }));
  return { ...values, tracks: counted.length > 60 ? counted.length : counted };
}

/** What a broken file has in place of its values. */
function detailsOf(project: Project, asset: Asset | undefined, entry: Entry | undefined): object {
  try {
    const values = valuesOf(project, asset, entry);
    // A texture's meta does not hold its size.
    const picture =
      entry &&
      project.files.info(entry.path)?.size &&
      asset?.userData.type === 'texture' &&
      IMAGE_TYPES.has(extensionOf(entry.url)) &&
      pictureSize(readBytes(project, entry), entry.url);
    const effect = asset && builtinEffect(asset.url);
    return {
      ...(picture && { size: [picture.width, picture.height] }),
      values: Object.keys(values).length > 0 ? values : undefined,
      techniques: effect?.techniques.map(({ name }) => name),
      properties: effect && Object.keys(effect.techniques[0]?.properties ?? {}),
    };
  } catch (error) {
    return { unreadable: toErrorBody(error).message };
  }
}

function sizeOf(asset: Asset): object {
  const frame = frameOf(asset);
  if (!frame) return {};
  const { rawWidth, rawHeight, width, height } = frame;
  return {
    size: [rawWidth, rawHeight],
    trimmed: width === rawWidth && height === rawHeight ? undefined : [width, height],
  };
}

export const assetInfo: Handler<'asset_query.info'> = async (input, context) => {
  const { project } = context;
  const { asset, entry, url } = locate(project, input.asset);
  const parts = asset ? withSubAssets(asset).slice(1) : [];
  const classes = project.classes.inScript(url).map(({ name }) => name);
  const place = entry && bundlePlaceOf(project.assets, entry.url, entry.isFolder);
  const problem = asset ? undefined : project.assets.problems().find((found) => found.url === url);
  return jsonReply({
    url,
    uuid: asset?.uuid,
    type: entry?.isFolder ? 'folder' : asset?.type,
    revision: entry && (await revisionOfEntry(context, entry)),
    readOnly: url.startsWith('db://assets') ? undefined : true,
    problem: problem?.message ?? project.scripts.module(url)?.error,
    ...(entry?.isFolder
      ? { holds: contentsOf(project, entry).length - 1 }
      : { bytes: entry && project.files.info(entry.path)?.size }),
    ...(asset && sizeOf(asset)),
    subAssets:
      parts.length > 0
        ? Object.fromEntries(
            parts.slice(0, MAX_SUB_ASSETS).map((part) => [part.url.slice(url.length + 1), part.type]),
          )
        : undefined,
    moreSubAssets: parts.length > MAX_SUB_ASSETS ? parts.length - MAX_SUB_ASSETS : undefined,
    bundle: place?.bundle,
    loadPath: place?.path ? place.path + url.slice(entry?.url.length) : undefined,
    classes: classes.length > 0 ? classes : undefined,
    ...detailsOf(project, asset, entry),
  });
};

export const readAsset: Handler<'asset_query.read'> = async (input, context) => {
  const { entry, url } = locate(context.project, input.asset);
  if (!entry || entry.isFolder) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${url} is ${entry ? 'a folder' : 'built in, and has no file in the project'}.`,
      'Use asset_query find or info.',
    );
  }
  const bytes = readBytes(context.project, entry);
  const revision = await revisionOfEntry(context, entry);
  const mimeType = IMAGE_TYPES.get(extensionOf(entry.url));
  if (mimeType && bytes.length > 0) {
    if (bytes.length > MAX_IMAGE_BYTES)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `${posix.basename(entry.url)} is over the limit of 3 MiB for an image in a reply.`,
      );
    return { ...jsonReply({ revision }), image: { data: bytes.toString('base64'), mimeType } };
  }
  const { entries, cursor } = pageOf(
    plainText(bytes, entry.url).match(PIECE) ?? [],
    input.cursor,
    (piece) => piece,
    revision,
  );
  return jsonReply({ revision, text: entries.join(''), cursor });
};
