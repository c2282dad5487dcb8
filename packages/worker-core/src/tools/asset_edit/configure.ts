import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { metaText, newMeta, parseMeta, reimportedMeta } from '@cocos-mcp/project-model/assets';
import { parseJsonText, rewriteJsonText } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { replaceStep } from '../../assets/content-steps';
import {
  type Entry,
  importedAsset,
  locate,
  ownEntry,
  permissionsFor,
  revisionOfEntry,
  revisionsAt,
} from '../../assets/entries';
import { formatOf } from '../../assets/formats';
import type { ValueFormat } from '../../assets/formats/format';
import { importerValues, withImporterValues } from '../../assets/importer-settings';
import { lookAtMeta } from '../../assets/look';
import {
  checkMetaValues,
  observedSettings,
  observedState,
  saveMetaValues,
  valueChanges,
} from '../../assets/meta-values';
import { readBytes } from '../../assets/text-files';
import { requireWritable } from '../../disk/operations';
import type { Seen } from '../../disk/seen';
import { runWrite } from '../../pipeline/run-write';
import type { ActionContext, Handler } from '../../ports/context';
import type { Effect, WriteStep } from '../../ports/write-step';

export const configureAsset: Handler<'asset_edit.configure'> = async (input, context) => {
  const { project } = context;
  const named = locate(project, input.asset);
  const file = named.entry?.url ?? named.url;
  const seen = lookAtMeta(project, ownEntry(project, file));
  const [found, entry] = [locate(project, input.asset), ownEntry(project, file)];
  const values = input.values as JsonObject;
  const format = formatOf(entry.url);
  const step =
    format && !entry.isFolder
      ? await contentStep(context, entry, format, values)
      : await metaStep(context, entry, importedAsset(project, found), values, seen);
  return runWrite(context, input, [step]);
};

/** For a material or a clip, whose values are in the file itself. */
async function contentStep(
  context: ActionContext,
  entry: Entry,
  format: ValueFormat,
  values: JsonObject,
): Promise<WriteStep> {
  const { project } = context;
  const shown = (text: string): JsonObject => format.show(project, parseJsonText(text, entry.url));
  const text = project.files.requireUtf8(entry.path, entry.url);
  const stored = parseJsonText(text, entry.url);
  const changed = rewriteJsonText(text, stored, format.apply(project, stored, values));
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
