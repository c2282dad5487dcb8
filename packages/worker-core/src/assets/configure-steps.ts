import { Refusal } from '@cocos-mcp/contract';
import { type Json, type JsonObject, jsonAt, type Project, withJsonAt } from '@cocos-mcp/project-model';
import { metaText, newMeta, parseMeta, reimportedMeta } from '@cocos-mcp/project-model/assets';
import { parseJsonText, rewriteJsonText } from '@cocos-mcp/project-model/documents';
import { type Asset, isModel } from '@cocos-mcp/project-model/kinds';
import { requireWritable } from '../disk/operations';
import type { Seen } from '../disk/seen';
import type { ActionContext } from '../ports/context';
import type { Effect, WriteStep } from '../ports/write-step';
import { replaceStep } from './content-steps';
import { type Entry, importedAsset, permissionsFor, revisionOfEntry, revisionsAt } from './entries';
import { formatOf } from './formats';
import { outdated, storedIn, type ValueFormat } from './formats/format';
import { importerValues, lastingValues, withImporterValues } from './importer-settings';
import {
  checkMetaValues,
  observedSettings,
  observedState,
  saveMetaValues,
  valueChanges,
} from './meta-values';
import { withClips } from './model-clips';
import { inFormOf, readBytes } from './text-files';

/** An asset or sub-asset to configure, and its file. */
export interface Target {
  url: string;
  asset?: Asset;
  entry: Entry;
  seen: Seen;
}

/** The values, on top of those of another asset. */
export interface Wanted {
  values: JsonObject;
  like?: Asset;
}

/** The importer settings that `like` copies. The others belong to one picture or one bundle. */
export function sharedValues(like: Asset | undefined): JsonObject {
  const values = Object.entries(like ? lastingValues(like) : {});
  return Object.fromEntries(values.filter(([name]) => !/^(border|bundleName$)/.test(name)));
}

export async function configureStep(
  context: ActionContext,
  target: Target,
  wanted: Wanted,
): Promise<WriteStep> {
  const { entry, seen } = target;
  const { like } = wanted;
  if (like && like.importer !== importedAsset(context.project, target).importer)
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${target.url} cannot be like ${like.url}, which is another kind of asset.`,
    );
  const format = formatOf(entry.url, target.asset);
  if (format && !entry.isFolder) return contentStep(context, entry, format, wanted);
  const values = { ...sharedValues(like), ...wanted.values };
  const asset = importedAsset(context.project, target);
  const { clips, ...others } = values;
  if (clips === undefined || !isModel(asset)) return metaStep(context, entry, asset, values, seen);
  return withClips(context, await metaStep(context, entry, asset, others, seen), asset, clips, seen);
}

function requireCurrent(
  { files }: Project,
  { oldestMeta }: ValueFormat,
  { path, url }: Pick<Asset, 'path' | 'url'>,
): void {
  const text = oldestMeta && files.text(`${path}.meta`);
  if (text && String(parseMeta(text, url).ver).localeCompare(oldestMeta, 'en', { numeric: true }) < 0)
    throw outdated(`${url} was last imported by a Creator older than 3.8.`);
}

/** The content of another file, under the name that this one has. */
function contentLike(project: Project, like: Asset, own: Json): Json {
  if (like.path === undefined || typeof own === 'string')
    throw new Refusal(
      'INVALID_ARGUMENT',
      `The values of ${like.url} cannot be copied.`,
      'Give them as values.',
    );
  const other = parseJsonText(project.files.requireUtf8(like.path, like.url), like.url);
  const renamed = (head: Json | undefined): Json =>
    withJsonAt(head, ['_name'], jsonAt([own].flat()[0], '_name') ?? '');
  return Array.isArray(other) ? other.with(0, renamed(other[0])) : renamed(other);
}

/** For a material, a clip or another asset whose values are in the file itself. */
async function contentStep(
  context: ActionContext,
  entry: Entry,
  format: ValueFormat,
  { values, like }: Wanted,
): Promise<WriteStep> {
  const { project } = context;
  for (const file of [entry, like ?? entry]) requireCurrent(project, format, file);
  const shown = (text: string): JsonObject => {
    const all = format.show(project, storedIn(format, text, entry.url), entry.url);
    return format.compared?.(all) ?? all;
  };
  const text = project.files.requireUtf8(entry.path, entry.url);
  const stored = storedIn(format, text, entry.url);
  const start = like ? contentLike(project, like, stored) : stored;
  const content = format.apply(project, start, values, entry.url);
  const changed = format.isText ? inFormOf(text, String(content)) : rewriteJsonText(text, stored, content);
  const [before, wanted] = [shown(text), shown(changed)];
  const planned = valueChanges(before, wanted);
  return {
    ...(await replaceStep(context, entry, Buffer.from(changed))),
    unchanged: planned.length === 0,
    planned: () => planned,
    async observe() {
      const found = shown(project.files.requireUtf8(entry.path, entry.url));
      return {
        ...observedState(before, wanted, found),
        revisions: await revisionsAt(context, entry.url),
      };
    },
  };
}

async function metaStep(
  context: ActionContext,
  entry: Entry,
  asset: Asset,
  values: JsonObject,
  seen: Seen,
): Promise<WriteStep> {
  const { project } = context;
  await checkMetaValues(context, asset, values);
  const before = importerValues(asset, true);
  const planned = valueChanges(before, values, Object.keys(values));
  return {
    url: entry.url,
    seen,
    revision: await revisionOfEntry(context, entry),
    permissions: permissionsFor([entry.url]),
    unchanged: planned.length === 0,
    effect: metaEffect(project, entry, asset, values),
    planned: () => planned,
    async preflight() {
      requireWritable(`${entry.path}.meta`, `${entry.url}.meta`);
      if (project.files.info(`${entry.path}.meta`))
        project.files.requireUtf8(`${entry.path}.meta`, `${entry.url}.meta`);
      // Saving an image's meta measures the image again, which a broken one would fail midway.
      if (context.host.mode === 'headless' && entry.asset) {
        const { importer, uuid } = entry.asset;
        reimportedMeta(entry.url, newMeta(importer, '', uuid), () => readBytes(project, entry));
      }
    },
    execute: () => saveMetaValues(context, asset.url, values, seen),
    async observe() {
      return {
        ...observedSettings(context, asset.url, before, values),
        revisions: await revisionsAt(context, entry.url),
      };
    },
  };
}

function metaEffect(
  project: Project,
  { url, path, isFolder }: Entry,
  asset: Asset,
  values: JsonObject,
): Effect | undefined {
  const text = project.files.text(`${path}.meta`);
  if (text === undefined) return undefined;
  const meta = metaText(withImporterValues(parseMeta(text, url), asset, values));
  // Any script may ask for a bundle by its name.
  return { texts: [[`${path}.meta`, meta]], urls: [url, ...(isFolder ? project.scripts.urls() : [])] };
}
