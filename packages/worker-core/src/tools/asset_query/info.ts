import { LIMITS, shortened, toErrorBody } from '@cocos-mcp/contract';
import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, bundlePlaceOf, isUnder, withSubAssets } from '@cocos-mcp/project-model/assets';
import {
  type Asset,
  builtinEffect,
  extensionOf,
  frameOf,
  kindOf,
  pictureSize,
  readEffect,
} from '@cocos-mcp/project-model/kinds';
import { contentsOf, type Entry, locate, revisionOfEntry } from '../../assets/entries';
import { formatOf } from '../../assets/formats';
import { storedIn } from '../../assets/formats/format';
import { importerValues } from '../../assets/importer-settings';
import { modelDetails } from '../../assets/model-details';
import { IMAGE_TYPES, readBytes } from '../../assets/text-files';
import { shortList } from '../../lists';
import type { Handler } from '../../ports/context';

const MAX_SUB_ASSETS = 40;
const MAX_NAMES = 200;
const MAX_CHARACTERS = 500;

function valuesOf(project: Project, asset: Asset | undefined, entry: Entry | undefined): JsonObject {
  const format = entry && !entry.isFolder && formatOf(entry.url, asset);
  if (!format) return asset && asset.origin !== 'builtin' ? importerValues(asset) : {};
  const values = format.show(
    project,
    storedIn(format, readBytes(project, entry).toString(), entry.url),
    entry.url,
  );
  return (JSON.stringify(values).length > LIMITS.pageCharacters && format.brief?.(values)) || values;
}

/** Its animations, skins, frames or layers. */
function namesIn(project: Project, asset: Asset, entry: Entry): object {
  const contents = kindOf(asset).contents?.(readBytes(project, entry), entry.url) ?? {};
  const short = (_key: string, value: unknown): unknown =>
    Array.isArray(value)
      ? (shortList(value, MAX_NAMES) ?? [])
      : typeof value === 'string'
        ? shortened(value, MAX_CHARACTERS)
        : value;
  return JSON.parse(JSON.stringify(contents), short);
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
    const isOwnEffect = entry && asset?.type === 'cc.EffectAsset';
    const effect = isOwnEffect
      ? readEffect(readBytes(project, entry).toString(), entry.url)
      : asset && builtinEffect(asset.url);
    return {
      ...(entry && asset && !asset.parent && namesIn(project, asset, entry)),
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
  return {
    url,
    uuid: asset?.uuid,
    type: entry?.isFolder ? 'folder' : asset?.type,
    revision: entry && (await revisionOfEntry(context, entry)),
    readOnly: isUnder(url, ASSETS_URL) ? undefined : true,
    problem: problem?.message ?? project.scripts.module(url)?.error,
    ...(entry?.isFolder
      ? { holds: contentsOf(project, entry).length - 1 }
      : { bytes: entry && project.files.info(entry.path)?.size }),
    ...(asset && { ...sizeOf(asset), ...modelDetails(project, asset) }),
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
  };
};
