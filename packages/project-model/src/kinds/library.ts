import { join } from 'node:path';
import { indexOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { type Json, type JsonObject, jsonAt, withJsonAt } from '../json';
import type { Asset, Meta } from './kind';

// Creator's importers turn each file into the engine's saved form, in `library/`. These help a kind do the same.

/** What a kind needs to know to import one asset. */
export interface Import {
  asset: Asset;
  /** Of the asset's file, without and with the dot. */
  name: string;
  extension: string;
  /** Of the asset's file, or of another's. */
  text(other?: Asset): string;
  /** The asset that a path leads to from the file, or from another. */
  beside(path: string, from?: Asset): Asset | undefined;
  /** The assets that the kind `packs`. */
  packed(): Asset[];
}

/** Where Creator keeps a file of an asset's import. */
export function libraryPath(root: string, uuid: string, extension: string): string {
  return join(root, 'library', uuid.slice(0, 2), uuid + extension);
}

export function reference(uuid: Json | undefined): Json {
  return typeof uuid === 'string' && uuid !== '' ? { __uuid__: uuid } : null;
}

/** A sub-asset of the image that a file names. The import fails without it, as Creator's does. */
export function partOfImage({ asset, beside }: Import, path: string, type: string, from?: Asset): Asset {
  const part = beside(path, from)?.subAssets.find((inner) => inner.type === type);
  if (part) return part;
  throw new ModelError('ASSET_NOT_FOUND', `${asset.url} needs the image ${path}, as a ${type}.`);
}

/** The meta of a file whose import has worked. */
export function finished(meta: Meta, userData: JsonObject, files: string[] = ['.json']): Meta {
  const state = meta.imported ? {} : { imported: true, files };
  return { ...meta, ...state, userData: { ...meta.userData, ...userData } };
}

/** An asset of the kind's class with these fields. */
export function imported({ asset, name }: Import, fields: JsonObject): Json {
  return { __type__: asset.type, _name: name, ...fields };
}

/** For a kind whose file the engine downloads as it is. */
export function importNative(file: Import): Json {
  return imported(file, { _native: file.extension });
}

/** For a saved object, which takes the name of its file. So does a prefab's root. */
export function importSaved({ asset, name, text }: Import): Json {
  const saved = parseJsonText(text(), asset.url);
  if (!Array.isArray(saved)) return withJsonAt(saved, ['_name'], name);
  const root = indexOf(jsonAt(saved[0], 'data'));
  return saved.map((element, index) =>
    index === 0 || index === root ? withJsonAt(element, ['_name'], name) : element,
  );
}
