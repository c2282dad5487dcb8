import { LIMITS, toErrorBody } from '@cocos-mcp/contract';
import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { bundlePlaceOf, withSubAssets } from '@cocos-mcp/project-model/assets';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { type Asset, builtinEffect, extensionOf, frameOf, pictureSize } from '@cocos-mcp/project-model/kinds';
import { contentsOf, type Entry, locate, revisionOfEntry } from '../../assets/entries';
import { formatOf } from '../../assets/formats';
import { importerValues } from '../../assets/importer-settings';
import { modelDetails } from '../../assets/model-details';
import { IMAGE_TYPES, readBytes } from '../../assets/text-files';
import type { Handler } from '../../ports/context';

const MAX_SUB_ASSETS = 40;

function valuesOf(project: Project, asset: Asset | undefined, entry: Entry | undefined): JsonObject {
  const format = entry && !entry.isFolder && formatOf(entry.url);
  if (!format) return asset && asset.origin !== 'builtin' ? importerValues(asset) : {};
  const values = format.show(project, parseJsonText(readBytes(project, entry).toString(), entry.url));
  return (JSON.stringify(values).length > LIMITS.pageCharacters && format.brief?.(values)) || values;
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
  return {
    url,
    uuid: asset?.uuid,
    type: entry?.isFolder ? 'folder' : asset?.type,
    revision: entry && (await revisionOfEntry(context, entry)),
    readOnly: url.startsWith('db://assets') ? undefined : true,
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
