import { CocosDocument, listOf } from '../../documents/document';
import { parseJsonText } from '../../documents/json-text';
import { attempt, ModelError } from '../../errors';
import { textFileOf, utf8Text } from '../../files/text';
import { isJsonObject, type Json, type JsonObject, jsonAt, nonEmptyText } from '../../json';
import { type Chooser, type Conflict, Conflicts } from './conflicts';
import { type DataFile, mergeData } from './data';
import { mergeDocuments } from './documents';
import { requireRootInfo, requireSoundValues } from './shape';
import { ofEach, type Side, type Three } from './sides';

/** The files that `mergeFile` is for, as Git's patterns from a project's folder. */
export const MERGED_PATTERNS = {
  documents: ['*.scene', '*.prefab'],
  data: ['*.meta', '*.mtl', '*.pmtl', '*.anim', 'settings/**/*.json'],
};

/** By its path from a project's folder. */
export function isMergedFile(name: string): boolean {
  const endings = Object.values(MERGED_PATTERNS)
    .flat()
    .filter((pattern) => pattern.startsWith('*'));
  if (name.startsWith('settings/')) return name.endsWith('.json');
  return name.startsWith('assets/') && endings.some((pattern) => name.endsWith(pattern.slice(1)));
}

export interface Merged {
  content: Buffer;
  /** Those that the chooser decided too. */
  conflicts: Conflict[];
}

const NAMES: Three<string> = { base: 'The common ancestor', ours: 'Our side', theirs: 'Their side' };

function read(bytes: Buffer, side: Side): DataFile {
  const text = utf8Text(textFileOf(bytes), NAMES[side]);
  const content = parseJsonText(text, NAMES[side]);
  const objects = Array.isArray(content) ? content : [content];
  if (objects.length > 0 && objects.every(isJsonObject)) {
    requireSoundValues(objects, NAMES[side]);
    return { text, content: content as DataFile['content'] };
  }
  throw new ModelError(
    'UNREADABLE_FILE',
    `${NAMES[side]} is no scene, prefab, asset, meta or settings file.`,
  );
}

function isDocument({ content }: DataFile): boolean {
  return ['cc.SceneAsset', 'cc.Prefab'].includes(String(jsonAt(listOf(content)[0], '__type__')));
}

function rootIdOf(document: CocosDocument): Json | undefined {
  const root = document.elements[document.rootIndex] as JsonObject;
  return document.kind === 'scene' ? root._id : document.follow(root._prefab)?.fileId;
}

/** The base of a document that both sides added: its root, with nothing in it. */
function emptyLike({ kind, url }: CocosDocument): CocosDocument {
  const [type, key] = kind === 'scene' ? ['cc.SceneAsset', 'scene'] : ['cc.Prefab', 'data'];
  const root = { __type__: kind === 'scene' ? 'cc.Scene' : 'cc.Node' };
  return new CocosDocument(url, '', [{ __type__: type, [key]: { __id__: 1 } }, root]);
}

function documentsOf(files: Three<DataFile | undefined>): Three<CocosDocument> {
  const { base, ours, theirs } = ofEach(
    (side) => files[side] && new CocosDocument(NAMES[side], files[side].text, files[side].content),
  ) as Three<CocosDocument> & { base: CocosDocument | undefined };
  for (const document of [ours, theirs, base ?? ours]) requireRootInfo(document);
  if (theirs.kind !== ours.kind || (base ?? ours).kind !== ours.kind)
    throw new ModelError('INVALID_ARGUMENT', 'One version is a scene, and another a prefab.');
  if (!files.base && rootIdOf(ours) !== rootIdOf(theirs))
    throw new ModelError('ALREADY_EXISTS', `Each side added another ${ours.kind} under this name.`);
  return { base: base ?? emptyLike(ours), ours, theirs };
}

/** Sub-assets and settings repeat a meta's uuid, so one choice replaces it everywhere. */
function withOneUuid(files: Three<DataFile>, conflicts: Conflicts): Three<DataFile> {
  const uuids = ofEach((side) => nonEmptyText(jsonAt(files[side].content, 'uuid')));
  const { base, ours, theirs } = uuids;
  if (!ours || !theirs || ours === theirs || !jsonAt(files.ours.content, 'importer')) return files;
  const oneSided = base === ours ? 'theirs' : base === theirs && 'ours';
  const uuid = uuids[oneSided || conflicts.raise({ kind: 'uuid', path: ['uuid'], values: uuids })] ?? ours;
  return ofEach((side) => {
    const own = uuids[side];
    return own ? read(Buffer.from(files[side].text.replaceAll(own, () => uuid)), side) : files[side];
  });
}

function merged(bytes: Three<Buffer>, conflicts: Conflicts): Buffer {
  const [ours, theirs] = [read(bytes.ours, 'ours'), read(bytes.theirs, 'theirs')];
  if (bytes.theirs.equals(bytes.base) || bytes.theirs.equals(bytes.ours)) return bytes.ours;
  if (bytes.ours.equals(bytes.base)) return bytes.theirs;
  const base = bytes.base.length > 0 ? read(bytes.base, 'base') : undefined;
  if (isDocument(ours) || isDocument(theirs))
    return Buffer.from(mergeDocuments(documentsOf({ base, ours, theirs }), base !== undefined, conflicts));
  const files = withOneUuid({ base: base ?? { text: '', content: {} }, ours, theirs }, conflicts);
  return Buffer.from(mergeData(files, base !== undefined, conflicts));
}

/**
 * Merges three versions of a scene, prefab, meta, material, clip or settings file, and needs no other file. An empty
 * base means that both sides added it. The result is always whole: a conflict takes our side unless `choose` says
 * otherwise, and what cannot be merged at all is one conflict about the file. `name` goes into the conflicts' ids.
 */
export function mergeFile(name: string, bytes: Three<Buffer>, choose?: Chooser): Merged {
  const conflicts = new Conflicts(name, choose);
  const content = attempt(() => merged(bytes, conflicts));
  if (!(content instanceof ModelError)) return { content, conflicts: conflicts.all };
  const whole = new Conflicts(name, choose);
  const side = whole.raise({ kind: 'file', path: [], values: {}, message: content.message });
  return { content: bytes[side], conflicts: whole.all };
}
