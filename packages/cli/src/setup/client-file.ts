import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '@cocos-mcp/contract';
import { writeFileAtomically } from '@cocos-mcp/manager/client';
import { clientSnippet, type McpClient, SERVER_NAME } from '@cocos-mcp/manager/view';
import { parse as parseToml, patch as patchToml } from '@decimalturn/toml-patch';
import { applyEdits, modify, type ParseError, parse as parseJsonc, printParseErrorCode } from 'jsonc-parser';

type Table = Record<string, unknown>;

const BOM = '\uFEFF';
/** These say how to connect, and are replaced. The user's other keys, such as a time-out, stay. */
const TRANSPORT_KEYS = ['type', 'url', 'httpUrl', 'command', 'args'];

interface ClientFile {
  path: string;
  head: string;
  text: string;
  content: Table;
  entry?: Table;
}

/** The `cocos` entry in the project's file for a client. */
export function readClientEntry(root: string, client: McpClient): Table | undefined {
  return read(root, client).entry;
}

/** Merges the entry into the project's file, and keeps the rest of it, comments included. */
export function writeClientEntry(
  root: string,
  client: McpClient,
  entry: Table,
): { path: string; changed: boolean } {
  const file = read(root, client);
  const kept = Object.entries(file.entry ?? {}).filter(
    ([key]) => key in entry || !TRANSPORT_KEYS.includes(key),
  );
  const merged = { ...Object.fromEntries(kept), ...entry };
  if (isDeepStrictEqual(merged, file.entry)) return { path: file.path, changed: false };
  const servers = { ...(file.content[client.section] as Table), [SERVER_NAME]: merged };
  const wanted = { ...file.content, [client.section]: servers };
  const text = isToml(client) ? editToml(file, client, wanted, merged) : editJson(file, client, merged);
  if (!isDeepStrictEqual(parse(text, client, file.path), wanted)) {
    throw new Error(
      `Cannot merge into ${file.path} without changing its other entries. Add the entry by hand.`,
    );
  }
  writeFileAtomically(file.path, file.head + text);
  return { path: file.path, changed: true };
}

function read(root: string, client: McpClient): ClientFile {
  const path = join(root, client.file);
  const whole = existsSync(path) ? readFileSync(path, 'utf8') : '';
  if (/[\0\uFFFD]/.test(whole)) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8 and try again.`);
  const head = whole.startsWith(BOM) ? BOM : '';
  const text = whole.slice(head.length);
  const content = parse(text, client, path);
  const { [client.section]: servers = {} } = content;
  if (!isRecord(servers))
    throw new Error(`${client.section} in ${path} is not an object. Fix it and try again.`);
  const entry = servers[SERVER_NAME];
  return { path, head, text, content, entry: isRecord(entry) ? entry : undefined };
}

function parse(text: string, client: McpClient, path: string): Table {
  try {
    const content: unknown = isToml(client) ? parseToml(text) : parseJson(text);
    if (!isRecord(content)) throw new Error('it holds no object');
    return structuredClone(content);
  } catch (error) {
    throw new Error(`Cannot read ${path}, so it was left alone: ${(error as Error).message}`);
  }
}

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const content: unknown = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first)
    throw new Error(
      `${printParseErrorCode(first.error)} in line ${text.slice(0, first.offset).split('\n').length}`,
    );
  return content ?? {};
}

function editJson({ text, entry: old }: ClientFile, client: McpClient, entry: Table): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent !== '\t', tabSize: indent.length, eol: lineEndOf(text) };
  const set = (source: string, path: string[], value: unknown): string =>
    applyEdits(source, modify(source, [client.section, SERVER_NAME, ...path], value, { formattingOptions }));
  if (!old) return set(text.trim() === '' ? '{}\n' : text, [], entry);
  const changed = [...new Set([...Object.keys(entry), ...Object.keys(old)])].filter(
    (key) => !isDeepStrictEqual(old[key], entry[key]),
  );
  return changed.reduce((source, key) => set(source, [key], entry[key]), text);
}

function editToml({ text, entry: old }: ClientFile, client: McpClient, wanted: Table, entry: Table): string {
  const inline = new RegExp(`^\\s*${client.section}\\s*=`, 'm').test(text);
  if (old || inline) return patchToml(text, wanted);
  const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return text + `${gap}${clientSnippet(client, entry)}\n`.replaceAll('\n', lineEndOf(text));
}

function isToml({ file }: McpClient): boolean {
  return file.endsWith('.toml');
}

function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
