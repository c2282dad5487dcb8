import { posix } from 'node:path';
import { Refusal, type Reply } from '@cocos-mcp/contract';
import { extensionOf, isCode, type JsonObject, type Project } from '@cocos-mcp/project-model';
import type { ActionContext, Handler } from '../context';
import { runWrite } from '../pipeline/run-write';
import type { WriteOptions, WriteStep } from '../pipeline/write-step';
import { newErrors } from '../scripts/diagnostics';
import { createStep, replaceStep } from './content-steps';
import { entryAt, ownEntry, refuseDocument, requireFreePlace } from './entries';
import { formatOf } from './formats';
import { sourceBytes } from './import-source';
import { inFormOf, readBytes } from './text-files';

function scriptWithClass(project: Project, name: string, except?: string): string | undefined {
  return project.classes
    .find(name)
    .find((info) => info.script && info.script.url !== except && info.name === name)?.script?.url;
}

/** TypeScript allows this, but the engine registers only one class of a name. */
function repeatedClasses(project: Project, url: string, text: string): string[] {
  return [...text.matchAll(/^[ \t]*@ccclass\(\s*['"]([^'"\n]+)/gm)].flatMap(([, name = '']) => {
    const other = scriptWithClass(project, name, url);
    return other ? `${other} has the class ${name} too; Creator needs one of them renamed.` : [];
  });
}

function runContentWrite(
  context: ActionContext,
  options: WriteOptions,
  step: WriteStep,
  content: Buffer | null,
): Promise<Reply> {
  const checked = content !== null && isCode(step.url);
  const repeated = checked ? repeatedClasses(context.project, step.url, content.toString()) : [];
  const warnings = [...(step.warnings ?? []), ...repeated];
  return runWrite(context, options, [{ ...step, warnings }], () =>
    checked ? { diagnostics: newErrors(context.project, step.url, content.toString()) } : {},
  );
}

function emptyComponent(project: Project, url: string): string {
  const words = posix.parse(url).name.match(/[\p{L}\p{Nd}]+/gu) ?? [];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const taken = scriptWithClass(project, name);
  if (!/^\p{L}/u.test(name) || name === 'Component' || taken) {
    const reason = taken ? `${taken} has the class ${name}` : `${JSON.stringify(name)} cannot name a class`;
    throw new Refusal('INVALID_ARGUMENT', `${reason}.`, 'Choose another file name, or give content.');
  }
  return `import { _decorator, Component } from 'cc';\n\nconst { ccclass } = _decorator;\n\n@ccclass('${name}')\nexport class ${name} extends Component {}\n`;
}

/** The text of a new file, or null for a folder, and the values that are left for its importer. */
function firstContent(
  project: Project,
  url: string,
  content: string | undefined,
  values: JsonObject | undefined,
): [string | null, JsonObject?] {
  const format = formatOf(url);
  const extension = extensionOf(url);
  if (content !== undefined && values !== undefined && (format || extension === '.json')) {
    throw new Refusal('INVALID_ARGUMENT', `Give ${url} either content or values.`);
  }
  if (content !== undefined) return [content, values];
  if (format)
    return [
      JSON.stringify(format.apply(project, format.blank(posix.parse(url).name), values ?? {}), null, 2),
    ];
  if (extension === '.json') return [`${JSON.stringify(values ?? {}, null, 2)}\n`];
  if (extension === '.ts') return [emptyComponent(project, url), values];
  if (!/^\.[a-z]/.test(extension)) return [null, values];
  throw new Refusal(
    'INVALID_ARGUMENT',
    `${url} needs content.`,
    'Give content, or use asset_edit import for an image or other binary file.',
  );
}

export const createAsset: Handler<'asset_edit.create'> = async (input, context) => {
  const { project } = context;
  const wantsFolder = input.asset.endsWith('/') && input.content === undefined;
  const url = wantsFolder ? input.asset.slice(0, -1) : input.asset;
  requireFreePlace(project, url);
  refuseDocument(url);
  const given = input.values as JsonObject | undefined;
  const [text, values] = wantsFolder ? [null, given] : firstContent(project, url, input.content, given);
  const content = text === null ? null : Buffer.from(text);
  return runContentWrite(context, input, await createStep(context, url, content, values), content);
};

export const writeAsset: Handler<'asset_edit.write'> = async (input, context) => {
  const entry = ownEntry(context.project, input.asset);
  refuseDocument(entry.url);
  const previous = entry.isFolder ? '' : readBytes(context.project, entry).toString();
  // A script that was saved as UTF-16 has zero bytes too, and a rewrite mends it.
  if (previous.includes('\0') && !isCode(entry.url)) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${entry.url} is binary or UTF-16, and write replaces text.`,
      'asset_edit import replaces any file.',
    );
  }
  const content = Buffer.from(inFormOf(previous, input.content));
  return runContentWrite(context, input, await replaceStep(context, entry, content), content);
};

function decoded(base64: string): Buffer {
  const text = base64.replace(/^data:[^,]*;base64,|\s/g, '');
  // Node skips what is not base64, which would store a damaged file.
  if (/[^\w+/=-]|=[^=]/.test(text) || text.replace(/=+$/, '').length % 4 === 1)
    throw new Refusal('INVALID_VALUE', 'base64 is not valid base64.');
  return Buffer.from(text, 'base64');
}

export const importAsset: Handler<'asset_edit.import'> = async (input, context) => {
  const { project } = context;
  const { asset: url, source, base64 } = input;
  project.assets.pathOf(url);
  refuseDocument(url);
  if ((source === undefined) === (base64 === undefined))
    throw new Refusal('INVALID_ARGUMENT', 'Give either source or base64.');
  const content = source === undefined ? decoded(base64 ?? '') : await sourceBytes(project, source);
  const values = input.values as JsonObject | undefined;
  const step = entryAt(project, url)
    ? await replaceStep(context, ownEntry(project, url), content, values)
    : await createStep(context, url, content, values);
  return runContentWrite(context, input, step, content);
};
