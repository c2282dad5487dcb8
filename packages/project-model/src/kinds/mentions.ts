import { unescape as percentDecoded } from 'node:querystring';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { isLfsPointer, whyNoContent } from '../files/text';
import { expandedUuid, uuidOfClassId } from '../uuid';
import type { Mentions } from './kind';

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?:@[0-9a-f]+)*/gi;
/** As a build writes a uuid, or as a script's class id. */
const COMPRESSED = /(?<![\w+])[0-9a-f]{2}[A-Za-z\d+/]{20,21}(?:@[0-9a-f]+)*(?![\w+])/g;
const REFERENCE = new RegExp(
  `"(?:${[
    // A Sprite names the atlas that its frame is from.
    String.raw`_atlas"\s*(?:\]\s*,\s*"value"\s*)?:\s*\{\s*"__uuid__"\s*:\s*"([^"]+)`,
    String.raw`__uuid__"\s*:\s*"([^"]+)`,
    String.raw`(?:__type__|_componentId|component)"\s*:\s*"(?!cc\.)([^"]+)`,
    String.raw`customEventData"\s*(?:\]\s*,\s*"value"\s*)?:\s*"([^"\\]+)`,
    // The ids of nodes look like uuids, and a copied scene keeps that of its original.
    String.raw`(?:_id|fileId)"\s*:\s*"[^"]*|localID"\s*:\s*\[[^\]]*\](?=\s*\}|,)`,
    String.raw`((?:db|project):\/\/[^"]+|[0-9a-f]{2}[A-Za-z\d+/]{20,21}(?:@[0-9a-f]+)*(?="))`,
  ].join('|')})|(-[0-9a-fA-F]{4}-[0-9a-fA-F-]{22}[@0-9a-f]*)`,
  'g',
);
const UUID_HEAD = 8;
const FILE_EXTENSION = /\.[a-z][a-z\d]{1,9}(?![\w.])/gi;
const IMAGE_EXTENSION = /\.(png|jpe?g|webp|tga|bmp|psd|tiff?|dds|exr|hdr)\b/gi;
const MAX_PATH_LENGTH = 260;

function wholeUuid(id: string): string {
  return uuidOfClassId(id) ?? expandedUuid(id.includes('-') ? id.toLowerCase() : id);
}

/** Wherever they stand, and in any of their forms. */
export function uuidsIn(text: string): string[] {
  return [...(text.match(UUID) ?? []), ...(text.match(COMPRESSED) ?? [])].map(wholeUuid);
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
  const [atlases, eventData] = [new Set<string>(), new Set<string>()];
  for (const match of text.matchAll(REFERENCE)) {
    const [, atlas, link, className, data, hint, uuidTail] = match;
    if (link) links.add(expandedUuid(link));
    else if (className) classes.add(className);
    else if (atlas) atlases.add(atlas);
    else if (data) eventData.add(data);
    else if (hint) hints.add(hint.includes('://') ? hint.replace(/^project:/, 'db:') : wholeUuid(hint));
    else if (uuidTail) hints.add(wholeUuid(text.slice(match.index - UUID_HEAD, match.index) + uuidTail));
  }
  for (const data of eventData)
    for (const hint of data.startsWith('db://') ? [data] : uuidsIn(data)) hints.add(hint);
  const classNames: string[] = [];
  for (const name of classes) {
    const uuid = uuidOfClassId(name);
    if (uuid) links.add(uuid);
    else classNames.push(name);
  }
  const isWhole = ending.test(text.slice(-200)) && !text.includes('\0');
  const parsed = isWhole ? undefined : attempt(() => parseJsonText(text, name));
  const doubt = parsed instanceof ModelError ? parsed.message : undefined;
  return {
    links: [...links],
    hints: [...hints],
    atlases: [...atlases],
    clickData: [...eventData],
    classNames,
    doubt,
  };
}

/** For plain text, which may be empty, and for binary formats. UTF-16 has a zero after each character of a uuid. */
export function mentionsOfUuids(text: string, name: string): Mentions {
  return {
    hints: uuidsIn(text.replaceAll('\0', '')),
    doubt: isLfsPointer(text) ? doubtAbout(text, name) : undefined,
  };
}

/** A path as it stands in plain text, JSON, XML or a URI. */
export function spellingsOf(name: string): string[] {
  const unescaped = name.replace(/\\u([\da-f]{4})/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  const paths = [name, unescaped.replaceAll('&amp;', '&')].map((path) => path.replace(/\\+\/?/g, '/'));
  return [...paths, ...paths.map((path) => percentDecoded(path))];
}

/** The text before each match of an extension, back to the nearest of these `ends`, with the extension. */
function namesIn(text: string, extensions: RegExp, ends: RegExp): string[] {
  const names = [...text.matchAll(extensions)].map(({ 0: extension, index }) => {
    const before = text.slice(Math.max(0, index - MAX_PATH_LENGTH), index);
    return (before.split(ends).at(-1) ?? '').trimStart() + extension;
  });
  return [...new Set(names)];
}

/** For formats that name their images and parts by path: atlases, fonts, tile maps, glTF. */
export function mentionsOfFiles(text: string, name: string): Mentions {
  // Without quotes, a path may follow a keyword.
  const names = namesIn(text, FILE_EXTENSION, /["<>=\r\n\0]/).flatMap((each) => [
    each,
    each.replace(/^\S+\s+/, ''),
    each.replace(/^.*[\s(',;]/, ''),
  ]);
  return {
    files: [...new Set(names)].flatMap((each) => [...new Set(spellingsOf(each))]),
    doubt: doubtAbout(text, name),
  };
}

/** For a format that is not known, which may be empty or binary. */
export function mentionsOfAnything(text: string, name: string): Mentions {
  return { files: mentionsOfFiles(text, name).files, hints: uuidsIn(text) };
}

/** Without folders and extensions, as a model has the paths of its author's machine. */
export function imageNamesIn(text: string): string[] {
  return namesIn(text, IMAGE_EXTENSION, /[\\/"\p{Cc}]/u).map((name) => name.replace(/\.\w+$/, ''));
}
