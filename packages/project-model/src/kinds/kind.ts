import type { Json, JsonObject } from '../json';
import type { Fault, Inspection } from './faults';
import type { Import } from './library';

export interface Meta extends JsonObject {
  ver: string;
  importer: string;
  imported: boolean;
  uuid: string;
  files: string[];
  subMetas: Record<string, Meta>;
  userData: JsonObject;
}

export interface Asset {
  /** With `@subId` for a sub-asset. */
  uuid: string;
  /** `db://assets/a.png`, and `db://assets/a.png/spriteFrame` for a sub-asset. */
  url: string;
  /** On disk; a sub-asset has its parent's, and a built-in asset has none. */
  path?: string;
  importer: string;
  /** The class that it loads as, such as `cc.SpriteFrame`. */
  type: string;
  /** Only the project's own can change. One that is `linked` is behind a symbolic link. */
  origin: 'project' | 'extension' | 'linked' | 'builtin';
  userData: JsonObject;
  parent?: Asset;
  subAssets: Asset[];
}

/** What a file's text says about other assets. Found by pattern, so a file that does not parse still counts. */
export interface Mentions {
  /** References that the engine follows: one that leads nowhere is a missing asset. */
  links?: string[];
  /** Uuids and urls in plain strings, which count only if they are an asset's. */
  hints?: string[];
  /** Links to the atlas of a Sprite's frame, which are no use of its other frames. */
  atlases?: string[];
  /** Texts that may be the name of a scene. */
  clickData?: string[];
  /** Script classes that are stored by name. */
  classNames?: string[];
  /** Other files, by relative path. */
  files?: string[];
  /** Why the text may lack some of what the file refers to. */
  doubt?: string;
}

export interface SavedText {
  text: string;
  property?: string;
}

/** A setting's default, which also gives its type, and the values or the range that it takes. */
export type Setting = [
  fallback: boolean | number | string,
  allowed?: readonly (string | number)[] | { min: number; max: number },
];

/** A file's content, in the one form that it has: `fileType` (as `file-type` names it) and `hex` for a binary one. */
export interface Content {
  fileType?: string;
  hex?: string;
  text?: string;
  json?: Json;
  xml?: Json;
}

/** A kind of asset or sub-asset: all that the product knows about it. */
export interface Kind {
  /** Creator's importer, the class that it gives, and its version in 3.8.8. */
  importer: string;
  type: string;
  version: string;
  /** In lower case, with spaces between. A sub-asset has none. */
  extensions?: string;
  /** For an extension that is another kind's too: whether a file is of this one. */
  claims?(text: string): boolean;
  /** A `document` is a scene or prefab, and `serialized` any other saved object. `typings` is code that never runs. */
  format?: 'document' | 'serialized' | 'script' | 'typings';
  /** Whether content is of this kind, whatever its name. Only such content is imported from outside `assets/`. */
  recognises?(content: Content): boolean;
  /** Throws for content that the importer could not load. */
  validate?(content: Uint8Array, name: string): void;
  /** What the first bytes of a binary file look like, read as Latin-1. */
  signature?: RegExp;
  /** Whether a binary file lacks its end. It should not read the whole unless its ends leave doubt. */
  isCutShort?(head: Buffer, tail: Buffer, whole: () => Buffer, size: number): boolean;
  /** What keeps an imported file from working, such as a part that it has lost. It may throw a `ModelError`. */
  faults?(file: Inspection): Fault[];
  /** It is parsed as XML: always, or when it starts with a tag. */
  xml?: 'always' | 'optional';

  /** Only Creator can work out its meta. */
  needsCreator?: true;
  /** What Creator puts in `library/`, if more or less than a `.json`. */
  libraryFiles?(file: { name: string; ext: string }): string[];
  /** The `userData` of a new meta. */
  userData?(url: string): JsonObject;
  /** The part of `userData` that follows the file's name. */
  nameData?(name: string): JsonObject;
  /** For a kind whose meta holds the uuid of a file beside it: the names that this file can have. */
  needs?(content: Uint8Array, url: string): string[];
  /** The meta, brought in line with the file's content and its own settings. `needed` is the uuid that it `needs`. */
  reimport?(meta: Meta, content: Uint8Array, url: string, needed?: string): Meta;
  /** What it holds that a script or component asks for by name, such as animations. */
  contents?(content: Uint8Array, url: string): JsonObject;

  /** The asset as the engine loads it. Without this, or when it gives nothing, only Creator can import the asset. */
  import?(file: Import): Json | undefined;
  /** The text that the engine downloads with it, where that is not the file's own. */
  nativeText?(text: string): string;

  mentions?(text: string, url: string): Mentions;
  /** The values in it that a script may load by. */
  savedTexts?(text: string, url: string): SavedText[];
  /** The images that its importer looks for by name alone, in the folders around it. */
  imageNames?(text: string): string[];
  /** The files beside it that it finds by its own name. */
  companions?(stem: string): string[];
  /** Its meta names nothing but its own parts. */
  selfContainedMeta?: true;
  /** It names other files by path, which a move can break. */
  refersByPath?: true;
  /** An empty file of this kind is sound. */
  mayBeEmpty?: true;
  /** It works although nothing refers to it. */
  alwaysUsed?: true;
  /** The importer of the assets in its folder that it packs. Whoever holds it can ask for them by name. */
  packs?: string;

  /** Without a table, it offers the plain values that its meta holds. */
  settings?: Record<string, Setting>;
  /** More of them, which lie inside an object of `userData`, by dotted name. */
  innerSettings?: Record<string, Setting>;
  /** Whether a setting outlasts the next import. By default those in the table do, and no others. */
  keeps?(name: string, asset: Asset): boolean;
  /** The sub-assets whose settings it stands for, by name: their importers. */
  parts?(userData: JsonObject): Record<string, string>;
  /** For settings that the importer reads from another place in the file's meta. */
  settingsElsewhere?: {
    read(asset: Asset): JsonObject;
    write(meta: Json, asset: Asset, values: JsonObject): Json;
  };
  /** Throws for values that the import would not keep. `replacement` is the asset as new content would import. */
  checkSettings?(asset: Asset, values: JsonObject, replacement?: Asset): void;
}

/** A kind of which only the importer is known, as of most sub-assets. */
export function plainKind(importer: string, type: string, version: string = '1.0.0'): Kind {
  return { importer, type, version };
}

/** For a kind whose file goes into `library/` as it is. */
export function withSourceFile({ ext }: { ext: string }): string[] {
  return ext ? ['.json', ext.toLowerCase()].sort() : ['.json'];
}
