import { uuidOfClassId } from '../uuid';

/** What a file's text says about other assets. Found by pattern, so a file that does not parse still counts. */
export interface Mentions {
  /** References that the engine follows: one that leads nowhere is a missing asset. */
  links: string[];
  /** Uuids and urls in plain strings, which count only if they are an asset's. */
  hints: string[];
  /** Script classes that are stored by name. */
  classNames: string[];
  /** Other files, by relative path. */
  files: string[];
}

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?:@[0-9a-f]+)*/g;
const REFERENCE =
  /"(?:__uuid__"\s*:\s*"([^"]+)|(?:__type__|_componentId|component)"\s*:\s*"(?!cc\.)([^"]+)|(?:_id|fileId)"\s*:\s*"[^"]*|([0-9a-f]{8}-[0-9a-f-]{27}[@0-9a-f]*|db:\/\/[^"]+))"/g;
const FILE_EXTENSION = /\.(png|jpe?g|webp|tga|bmp|tsx|bin|atlas)\b/gi;
const MAX_PATH_LENGTH = 260;

export function uuidsIn(text: string): string[] {
  return text.match(UUID) ?? [];
}

/** For scenes, prefabs, materials, clips, metas, settings and plain JSON. */
export function mentionsInJson(text: string): Mentions {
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
  // A slice of a string keeps all of it in memory.
  return structuredClone({ links: [...links], hints: [...hints], classNames, files: [] });
}

/** For formats that name their images and parts by path: atlases, fonts, tile maps, glTF. */
export function filesNamedIn(text: string): string[] {
  const names = [...text.matchAll(FILE_EXTENSION)].map(({ 0: extension, index }) => {
    const before = text.slice(Math.max(0, index - MAX_PATH_LENGTH), index);
    return (before.split(/["<>=\r\n]/).at(-1) ?? '').trimStart() + extension;
  });
  return [...new Set(names.map((name) => name.replace(/\\+\/?/g, '/').replaceAll('%20', ' ')))];
}
