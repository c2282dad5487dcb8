import { unescape as percentDecoded } from 'node:querystring';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { isLfsPointer, whyNoContent } from '../files/text';
import { uuidOfClassId } from '../uuid';
import type { Mentions } from './kind';

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?:@[0-9a-f]+)*/g;
const REFERENCE =
  /"(?:__uuid__"\s*:\s*"([^"]+)|(?:__type__|_componentId|component)"\s*:\s*"(?!cc\.)([^"]+)|(?:_id|fileId)"\s*:\s*"[^"]*|([0-9a-f]{8}-[0-9a-f-]{27}[@0-9a-f]*|db:\/\/[^"]+))"/g;
const FILE_EXTENSION = /\.(png|jpe?g|webp|tga|bmp|psd|tiff?|tsx|bin|atlas)\b/gi;
const MAX_PATH_LENGTH = 260;

export function uuidsIn(text: string): string[] {
  return text.match(UUID) ?? [];
}

export function doubtAbout(text: string, name: string): string | undefined {
  const cause = whyNoContent(text);
  return cause && `${name} ${cause}.`;
}

/** The end of a whole file in Creator's form. Both sides of a merge are there to be read. */
const LAST_LINE = /\n([\]}]|>{7}.*)\s*$/;

/** For scenes, prefabs, materials, clips, metas, settings and plain JSON. A file that ends as it should is not parsed. */
export function mentionsInJson(text: string, name: string, ending: RegExp = LAST_LINE): Mentions {
  const [links, hints, classes] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const [, link, className, hint] of text.matchAll(REFERENCE)) {
    if (link) links.add(link);
    else if (className) classes.add(className);
    else if (hint) hints.add(hint);
  }
  const classNames: string[] = [];
  for (const name of classes) {
    const uuid = uuidOfClassId(name);
    if (uuid) links.add(uuid);
    else classNames.push(name);
  }
  const isWhole = ending.test(text.slice(-200)) && !text.includes('\0');
  const parsed = isWhole ? undefined : attempt(() => parseJsonText(text, name));
  const doubt = parsed instanceof ModelError ? parsed.message : undefined;
  return { links: [...links], hints: [...hints], classNames, doubt };
}

/** For plain text, which may be empty, and for binary formats. UTF-16 has a zero after each character of a uuid. */
export function mentionsOfUuids(text: string, name: string): Mentions {
  return {
    hints: uuidsIn(text.replaceAll('\0', '')),
    doubt: isLfsPointer(text) ? doubtAbout(text, name) : undefined,
  };
}

/** A path as it stands in plain text, JSON, XML or a URI. */
function spellingsOf(name: string): string[] {
  const unescaped = name.replace(/\\u([\da-f]{4})/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  const paths = [name, unescaped.replaceAll('&amp;', '&')].map((path) => path.replace(/\\+\/?/g, '/'));
  return [...paths, ...paths.map((path) => percentDecoded(path))];
}

/** For formats that name their images and parts by path: atlases, fonts, tile maps, glTF. */
export function mentionsOfFiles(text: string, name: string): Mentions {
  const names = [...text.matchAll(FILE_EXTENSION)].map(({ 0: extension, index }) => {
    const before = text.slice(Math.max(0, index - MAX_PATH_LENGTH), index);
    return (before.split(/["<>=\r\n]/).at(-1) ?? '').trimStart() + extension;
  });
  return { files: [...new Set(names.flatMap(spellingsOf))], doubt: doubtAbout(text, name) };
}
