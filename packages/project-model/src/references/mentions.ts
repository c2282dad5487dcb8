import { unescape as percentDecoded } from 'node:querystring';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { isLfsPointer, whyNoContent } from '../files/text';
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
  /** Why the text may lack some of what the file refers to. */
  doubt?: string;
}

const SERIALIZED =
  /\.(scene|prefab|mtl|pmtl|anim|animgraph|animgraphvari|animask|rpp|material|animation|json|meta)$/i;
const NAMES_FILES = /\.(plist|fnt|tmx|tsx|atlas|atlas\.txt|gltf|json)$/i;
/** A terrain is binary, with the uuids of its layers' textures as plain text. */
const HOLDS_UUIDS = /\.(terrain|txt|csv|xml|ya?ml)$/i;
const SHADER = /\.(effect|chunk)$/i;
const SPINE_PAGE = /^size: ?\d+, ?\d+/m;
const INCLUDE = /^[ \t]*#\s*include\s*[<"]([^>"\n]+?)(?:\.chunk)?[>"]/gm;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?:@[0-9a-f]+)*/g;
const REFERENCE =
  /"(?:__uuid__"\s*:\s*"([^"]+)|(?:__type__|_componentId|component)"\s*:\s*"(?!cc\.)([^"]+)|(?:_id|fileId)"\s*:\s*"[^"]*|([0-9a-f]{8}-[0-9a-f-]{27}[@0-9a-f]*|db:\/\/[^"]+))"/g;
const FILE_EXTENSION = /\.(png|jpe?g|webp|tga|bmp|psd|tiff?|tsx|bin|atlas)\b/gi;
const MAX_PATH_LENGTH = 260;

export function uuidsIn(text: string): string[] {
  return text.match(UUID) ?? [];
}

/** For scenes, prefabs, materials, clips, metas, settings and plain JSON. */
function mentionsInJson(text: string): Mentions {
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

/** A path as it stands in plain text, JSON, XML or a URI. */
function spellingsOf(name: string): string[] {
  const unescaped = name.replace(/\\u([\da-f]{4})/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  const paths = [name, unescaped.replaceAll('&amp;', '&')].map((path) => path.replace(/\\+\/?/g, '/'));
  return [...paths, ...paths.map((path) => percentDecoded(path))];
}

/** For formats that name their images and parts by path: atlases, fonts, tile maps, glTF. */
function filesNamedIn(text: string): string[] {
  const names = [...text.matchAll(FILE_EXTENSION)].map(({ 0: extension, index }) => {
    const before = text.slice(Math.max(0, index - MAX_PATH_LENGTH), index);
    return (before.split(/["<>=\r\n]/).at(-1) ?? '').trimStart() + extension;
  });
  return [...new Set(names.flatMap(spellingsOf))];
}

/** A shader includes a chunk by its path from the shader, or from the folder `chunks`. */
function mentionsInShader(text: string): Mentions {
  const files = [...text.matchAll(INCLUDE)].map(([, name]) => `${name}.chunk`);
  return { links: [], hints: files.map((file) => `db://assets/chunks/${file}`), classNames: [], files };
}

/** Whether a file of this name can refer to other assets. */
export function mayMention(name: string): boolean {
  return [SERIALIZED, NAMES_FILES, HOLDS_UUIDS, SHADER].some((kind) => kind.test(name));
}

/** Both sides of a merge are there to be read, and so is plain JSON that only a lenient parser takes. */
function doubtAbout(text: string, name: string): string | undefined {
  const mayBeEmpty = HOLDS_UUIDS.test(name) && !NAMES_FILES.test(name) && !/\.terrain$/i.test(name);
  const isBinary = HOLDS_UUIDS.test(name) && text.includes('\0');
  const cause = (mayBeEmpty || isBinary) && !isLfsPointer(text) ? undefined : whyNoContent(text);
  if (cause) return `${name} ${cause}.`;
  const ending = /\.json$/i.test(name) ? /[\]}]\s*$/ : /\n([\]}]|>{7}.*)\s*$/;
  if (!SERIALIZED.test(name) || (ending.test(text.slice(-200)) && !text.includes('\0'))) return undefined;
  const parsed = attempt(() => parseJsonText(text, name));
  return parsed instanceof ModelError ? parsed.message : undefined;
}

export function mentionsIn(text: string, name: string): Mentions {
  const mentions = SHADER.test(name)
    ? structuredClone(mentionsInShader(text))
    : mentionsInJson(SERIALIZED.test(name) ? text : '');
  // A spreadsheet saves UTF-16, which has a zero after each character of a uuid.
  if (HOLDS_UUIDS.test(name)) mentions.hints = structuredClone(uuidsIn(text.replaceAll('\0', '')));
  if (NAMES_FILES.test(name) || (/\.txt$/i.test(name) && SPINE_PAGE.test(text)))
    mentions.files = filesNamedIn(text);
  return { ...mentions, doubt: doubtAbout(text, name) };
}
