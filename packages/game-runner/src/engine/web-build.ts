import { basename, join, posix } from 'node:path';
import { toErrorBody } from '@cocos-mcp/contract';
import {
  expandedUuid,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonAt,
  ModelError,
} from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { listOf, parseJsonText } from '@cocos-mcp/project-model/documents';
import { Disk, type FileSource, type Parser } from '@cocos-mcp/project-model/files';

/** An asset as the engine downloads it. */
export interface ImportedAsset {
  /** `.json`, or `.cconb` for a clip in binary form. */
  extension: string;
  data(): Buffer | string;
  /** Its image, sound, font or mesh data. `ending` is what follows the uuid in the engine's request. */
  native(ending: string): Buffer | undefined;
  /** When it was imported, in epoch milliseconds. */
  madeAt: number;
}

interface BuiltEntry {
  bundle: string;
  extension: string;
  /** The uuid of the file that holds it with others, and its place there. */
  pack?: [uuid: string, index: number];
}

/** The parts of a build that are its engine. The rest is some game's. */
export const OF_THE_ENGINE =
  /^(cocos-js\/|assets\/internal\/|src\/(chunks\/|(system|polyfills)\.bundle\.|effect\.))/;

/** Where the parts of a pack begin. All before them is shared. */
const PACKED_SECTIONS = 5;
/** The shared part that lists the classes, each as a name or as a list that starts with one. */
const PACKED_CLASSES = 3;

/** A finished web build, or the part of one that `cocos-mcp engine save` keeps. File names may carry a hash. */
export class WebBuild {
  readonly files: FileSource;
  private entries: Map<string, BuiltEntry> | undefined;

  private constructor(readonly folder: string) {
    this.files = new Disk(folder);
  }

  /** Nothing for a folder that is no web build of Creator 3. */
  static at(folder: string): WebBuild | undefined {
    const build = new WebBuild(folder);
    const parts = [
      'src/settings.json',
      'src/import-map.json',
      'src/system.bundle.js',
      'assets/internal/config.json',
    ];
    return parts.every((name) => build.find(name)) && build.files.info(join(folder, 'cocos-js'))
      ? build
      : undefined;
  }

  /** A mini game's build has the same bundles and settings, and another engine. */
  static ofAnyPlatform(folder: string): WebBuild | undefined {
    const build = new WebBuild(folder);
    return build.find('src/settings.json') ? build : undefined;
  }

  /** Why one of the files that describe it cannot be read. The engine would wait for ever on such a build. */
  get damage(): string | undefined {
    try {
      void [this.platform, this.version, this.engineEntry, this.index()];
      return undefined;
    } catch (error) {
      return toErrorBody(error).message;
    }
  }

  get platform(): string {
    return String(jsonAt(this.settings, 'engine', 'platform'));
  }

  get settings(): JsonObject {
    return this.object('src/settings.json');
  }

  get version(): string {
    return String(this.settings.CocosEngine);
  }

  get builtAt(): number {
    return this.files.info(join(this.folder, String(this.find('src/settings.json'))))?.changedAt ?? 0;
  }

  /** The address of the module `cc`, from the build's folder. */
  get engineEntry(): string {
    return posix.join('src', String(jsonAt(this.json('src/import-map.json'), 'imports', 'cc')));
  }

  /** The name, with its hash, of a file such as `src/settings.json`. */
  find(name: string): string | undefined {
    const { dir, name: stem, ext } = posix.parse(name);
    const matches = (entry: string): boolean =>
      entry.startsWith(stem) &&
      entry.endsWith(ext) &&
      /^(\.[\da-f]+)?$/.test(entry.slice(stem.length, entry.length - ext.length));
    const found = this.files.entries(join(this.folder, dir))?.find((entry) => matches(entry.name));
    return found && posix.join(dir, found.name);
  }

  /** By its exact name. Nothing that is hidden, behind a link or outside the folder. */
  read(name: string): Buffer | undefined {
    const names = name.split('/');
    if (names.some((part) => /^\.|^$|[\\:\0]/.test(part))) return undefined;
    const isPlain =
      this.files.realPath(join(this.folder, ...names)) ===
      join(String(this.files.realPath(this.folder)), ...names);
    return isPlain ? this.files.bytes(join(this.folder, ...names), name) : undefined;
  }

  bundles(): string[] {
    const folders = ['assets', 'remote', 'subpackages'].flatMap((place) =>
      (this.files.entries(join(this.folder, place)) ?? []).map(({ name }) => `${place}/${name}`),
    );
    return folders.filter((folder) => this.find(`${folder}/config.json`));
  }

  uuids(): string[] {
    return [...this.index().keys()];
  }

  /** Of every file. */
  names(folder: string = ''): string[] {
    return (this.files.entries(join(this.folder, folder)) ?? []).flatMap(({ name }) => {
      const path = posix.join(folder, name);
      return this.files.entries(join(this.folder, path)) ? this.names(path) : [path];
    });
  }

  bundleOf(uuid: string): string | undefined {
    return this.index().get(uuid)?.bundle;
  }

  /** What an asset's `native` has an answer for. */
  nativeEndings(uuid: string): string[] {
    const stem = `${this.bundleOf(uuid)}/native/${uuid.slice(0, 2)}/${uuid}`;
    return this.names(posix.dirname(stem))
      .filter((name) => name.startsWith(stem) && name[stem.length] !== '@')
      .map((name) => name.slice(stem.length).replace(/^\.[\da-f]+(?=[./])/, ''));
  }

  /** An asset of any bundle, taken out of its pack. */
  asset(uuid: string): ImportedAsset | undefined {
    const entry = this.index().get(uuid);
    if (!entry) return undefined;
    const { bundle, extension, pack } = entry;
    const nameOf = (place: string, id: string, ending: string): string =>
      `${bundle}/${place}/${id.slice(0, 2)}/${id}${ending}`;
    const stored = pack
      ? this.find(nameOf('import', pack[0], '.json'))
      : this.findAny(nameOf('import', uuid, ''), extension);
    if (!stored) return undefined;
    return {
      extension,
      madeAt: this.builtAt,
      data: () => (pack ? JSON.stringify(unpacked(this.json(stored), pack[1])) : (this.read(stored) ?? '')),
      native: (ending) => {
        // A font is in a folder of its own, which has the hash.
        const name = ending.startsWith('/')
          ? `${this.findAny(nameOf('native', uuid, ''), '')}${ending}`
          : this.find(nameOf('native', uuid, ending));
        return name === undefined ? undefined : this.read(name);
      },
    };
  }

  /** From 3.8.7 a clip that the bundle lists as `.cconb` is stored as `.bin`. */
  private findAny(stem: string, extension: string): string | undefined {
    return this.find(stem + extension) ?? (extension === '.cconb' ? this.find(`${stem}.bin`) : undefined);
  }

  json(name: string): Json {
    const found = this.find(name) ?? name;
    return this.files.parsed(join(this.folder, found), JSON_FILE, this.nameOf(found)) ?? null;
  }

  private object(name: string): JsonObject {
    const json = this.json(name);
    if (isJsonObject(json)) return json;
    throw new ModelError('UNREADABLE_FILE', `${this.nameOf(name)} holds no JSON object.`);
  }

  private nameOf(file: string): string {
    return `${basename(this.folder)}/${file}`;
  }

  /** What a bundle holds, and by uuid the names of the bundles from which it takes the rest. */
  entriesOf(bundle: string): { own: Map<string, BuiltEntry>; elsewhere: Map<string, string> } {
    const config = this.object(`${bundle}/config.json`);
    const uuids = listOf(config.uuids).map((uuid) => expandedUuid(String(uuid)));
    // A release build names a uuid, or another bundle, by its place in a list.
    const uuidOf = (id: Json): string =>
      typeof id === 'number' ? String(uuids[id]) : expandedUuid(String(id));
    const redirects = listOf(config.redirect);
    const elsewhere = new Map(
      redirects.flatMap((from, index) =>
        index % 2 === 1
          ? [[uuidOf(redirects[index - 1] ?? ''), String(listOf(config.deps)[Number(from)] ?? from)] as const]
          : [],
      ),
    );
    const own = new Map(
      uuids
        .filter((uuid) => !elsewhere.has(uuid))
        .map((uuid): [string, BuiltEntry] => [uuid, { bundle, extension: '.json' }]),
    );
    for (const [extension, ids] of Object.entries(config.extensionMap ?? {}))
      for (const id of listOf(ids)) own.set(uuidOf(id), { bundle, extension });
    for (const [pack, ids] of Object.entries(config.packs ?? {})) {
      own.delete(pack);
      for (const [index, id] of listOf(ids).entries())
        own.set(uuidOf(id), { bundle, extension: '.json', pack: [pack, index] });
    }
    return { own, elsewhere };
  }

  private index(): Map<string, BuiltEntry> {
    if (this.entries) return this.entries;
    const entries = new Map<string, BuiltEntry>();
    for (const bundle of this.bundles())
      for (const [uuid, entry] of this.entriesOf(bundle).own)
        if (!entries.has(uuid)) entries.set(uuid, entry);
    this.entries = entries;
    return entries;
  }
}

const JSON_FILE: Parser<Json> = {
  budget: 64 * 1024 * 1024,
  parse: ({ text }, name) => parseJsonText(text, name),
};

/** The engine looks up every class of a pack, also the scripts of a game that is not running. No part that we take has one. */
function withoutScript(entry: Json): Json {
  if (Array.isArray(entry)) return entry.with(0, withoutScript(entry[0] ?? null));
  return /^(cc|sp|dragonBones)\./.test(String(entry)) || engineClass(String(entry)) ? entry : 'cc.Asset';
}

/** A pack of textures or images lists their bare data, and any other has sections that share their tables. */
function unpacked(pack: Json, index: number): Json {
  if (Array.isArray(pack)) {
    const shared = pack
      .slice(0, PACKED_SECTIONS)
      .with(PACKED_CLASSES, listOf(pack[PACKED_CLASSES]).map(withoutScript));
    return [...shared, ...listOf(listOf(pack[PACKED_SECTIONS])[index])];
  }
  const data = listOf(jsonAt(pack, 'data'))[index] ?? null;
  if (jsonAt(pack, 'type') !== 'cc.Texture2D') return data;
  const [base, mipmaps] = listOf(data);
  return { __type__: 'cc.Texture2D', content: { base, mipmaps } };
}
