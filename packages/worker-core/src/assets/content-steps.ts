import { isUtf8 } from 'node:buffer';
import { type Change, Refusal } from '@cocos-mcp/contract';
import { type JsonObject, ModelError, type Project } from '@cocos-mcp/project-model';
import { assetOfMeta, importedMeta, metaText, neededBy } from '@cocos-mcp/project-model/assets';
import { isImportOf } from '@cocos-mcp/project-model/compare';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { extensionOf, isSerialized, type Meta, validateXml } from '@cocos-mcp/project-model/kinds';
import { requireWritable } from '../disk/operations';
import type { ActionContext } from '../ports/context';
import type { Effect, WriteStep } from '../ports/write-step';
import {
  type Entry,
  entryAt,
  permissionsFor,
  requireFreePlace,
  revisionOfEntry,
  revisionsAt,
} from './entries';
import { importerValues, withImporterValues } from './importer-settings';
import { lookAt, lookAtPlace } from './look';
import { checkMetaValues, observedSettings, saveMetaValues, valueChanges } from './meta-values';
import { reimportWarnings } from './reimport';
import { readBytes } from './text-files';

function holds(project: Project, entry: Entry | undefined, content: Buffer | null): boolean {
  if (!entry || content === null || entry.isFolder) return entry?.isFolder === (content === null);
  const found = readBytes(project, entry);
  if (found.equals(content) || !isSerialized(entry.url)) return found.equals(content);
  return isImportOf(parseJsonText(found.toString(), entry.url), parseJsonText(content.toString(), entry.url));
}

/** The meta that the content would get. Refuses content that its importer could not read. */
function metaFor({ assets }: Project, url: string, content: Buffer | null): JsonObject {
  try {
    if (content) validateXml(url, content);
    if (content && extensionOf(url) === '.json') parseJsonText(content.toString(), `The content for ${url}`);
    return importedMeta(url, content, undefined, assets.uuidAt);
  } catch (error) {
    throw error instanceof ModelError ? new Refusal('INVALID_VALUE', error.message) : error;
  }
}

export function importWarnings(
  { project, host }: ActionContext,
  url: string,
  meta: JsonObject,
  content: Buffer | null,
): string[] {
  if (meta.imported !== false || Object.keys(meta.subMetas ?? {}).length > 0) return [];
  const needed = content ? neededBy(url, content) : [];
  if (needed.length > 0 && !needed.some(project.assets.uuidAt))
    return [`${url} cannot be used until ${needed[0]} is imported too.`];
  return host.mode === 'headless'
    ? [`Only Creator can finish importing ${url}; its sub-assets appear once Creator opens the project.`]
    : [];
}

/** The folders that a write made on its way. */
export function createdFolders({ project }: ActionContext, folders: string[]): Change[] {
  return folders.filter((url) => entryAt(project, url)).map((asset) => ({ kind: 'created', asset }));
}

/** Binary content was checked as its meta was made. */
function contentEffect(project: Project, url: string, content: Buffer, meta?: string): Effect | undefined {
  if (!isUtf8(content)) return undefined;
  const path = project.assets.pathOf(url);
  const texts = [[path, content.toString()] as const, ...(meta ? [[`${path}.meta`, meta] as const] : [])];
  return { texts, urls: [url] };
}

/** Makes a file, or a folder when `content` is null, with these importer settings. */
export async function createStep(
  context: ActionContext,
  url: string,
  content: Buffer | null,
  settings: JsonObject = {},
): Promise<WriteStep> {
  const { project, host } = context;
  const folders = requireFreePlace(project, url);
  const seen = lookAtPlace(project, url);
  const meta = metaFor(project, url, content);
  const draft = assetOfMeta(meta, { url, origin: 'project' });
  // Creator's default image type depends on the project, so the type is always stated.
  const values = { ...(draft.userData.type !== undefined && { type: draft.userData.type }), ...settings };
  await checkMetaValues(context, draft, values);
  const created: Change = { kind: 'created', asset: url };
  return {
    url,
    seen,
    permissions: permissionsFor([url]),
    warnings: importWarnings(context, url, meta, content),
    effect: content
      ? contentEffect(project, url, content, metaText(withImporterValues(meta as Meta, draft, values)))
      : undefined,
    planned: () => [
      ...folders.map((asset) => ({ ...created, asset })),
      created,
      ...valueChanges({}, settings),
    ],
    async execute() {
      await host.assets.create(url, content, undefined, seen);
      await saveMetaValues(context, url, values, seen);
    },
    async observe() {
      const entry = entryAt(project, url);
      const { changes, notApplied } = observedSettings(context, url, {}, values);
      const landed = entry?.asset !== undefined && holds(project, entry, content);
      const reason = entry ? 'the file differs from the request, or has no meta' : 'it is not on disk';
      return {
        changes: [
          ...createdFolders(context, folders),
          ...(entry ? [{ ...created, id: entry.asset?.uuid }] : []),
          ...changes.filter(({ property = '' }) => property in settings),
        ],
        notApplied: landed ? notApplied : [{ ...created, reason }],
        revisions: await revisionsAt(context, url),
      };
    },
  };
}

/** Replaces a file's content, and keeps its uuid. */
export async function replaceStep(
  context: ActionContext,
  named: Entry,
  content: Buffer,
  values: JsonObject = {},
): Promise<WriteStep> {
  const { project, host } = context;
  if (named.isFolder)
    throw new Refusal('INVALID_ARGUMENT', `${named.url} is a folder, which has no content.`);
  const entry = lookAt(project, named);
  const { url, path, asset, seen } = entry;
  const draft = assetOfMeta(metaFor(project, url, content), { url, origin: 'project' });
  if (asset) await checkMetaValues(context, asset, values, draft);
  const previous = readBytes(project, entry);
  const settings = asset ? importerValues(asset, true) : {};
  const written = (bytes: Buffer): Change[] =>
    bytes.equals(previous)
      ? []
      : [{ kind: 'written', before: `${previous.length} bytes`, after: `${bytes.length} bytes` }];
  const planned = [...written(content), ...valueChanges(settings, values, Object.keys(values))];
  return {
    url,
    seen,
    revision: await revisionOfEntry(context, entry),
    permissions: permissionsFor([url]),
    unchanged: planned.length === 0,
    warnings: asset && reimportWarnings(context, asset, content),
    effect: contentEffect(project, url, content),
    planned: () => planned,
    preflight: async () => requireWritable(path, url),
    async execute() {
      if (!content.equals(previous)) await host.assets.save(url, content, seen);
      await saveMetaValues(context, url, values, seen);
    },
    async observe() {
      const now = entryAt(project, url);
      const { changes, notApplied } = observedSettings(context, url, settings, values);
      const missed: Change[] = holds(project, now, content)
        ? []
        : [{ kind: 'written', reason: 'the file differs from the request' }];
      return {
        changes: [...(now ? written(readBytes(project, now)) : []), ...changes],
        notApplied: [...missed, ...notApplied],
        revisions: await revisionsAt(context, url),
      };
    },
  };
}
