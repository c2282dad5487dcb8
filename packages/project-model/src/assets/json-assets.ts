import { isUtf8 } from 'node:buffer';
import { listOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { jsonAt } from '../json';

/** Files that hold one saved object of the engine, which their importer loads. */
const SERIALIZED = '.anim .animgraph .animgraphvari .animask .mtl .pmtl .rt .rpp .flow .stg'.split(' ');
/** All their settings are in the meta, so the file may be empty. */
const MARKERS = ['.pac', '.labelatlas', '.cubemap'];

/** Refuses content that the importer of a JSON-based asset could not load. Other kinds pass. */
export function requireLoadable(url: string, extension: string, content: Uint8Array): void {
  const isMarker = MARKERS.includes(extension);
  if (isMarker ? content.length === 0 : extension !== '.gltf' && !SERIALIZED.includes(extension)) return;
  const broken = (cause: string): ModelError =>
    new ModelError('UNREADABLE_FILE', `The content for ${url} ${cause}.`);
  if (!isUtf8(content)) throw broken('is not UTF-8 text');
  const json = parseJsonText(new TextDecoder().decode(content), `The content for ${url}`);
  if (extension === '.gltf') {
    if (jsonAt(json, 'asset', 'version') === undefined) throw broken('is no glTF: it has no asset.version');
  } else if (!isMarker && typeof jsonAt(listOf(json)[0] ?? json, '__type__') !== 'string') {
    throw broken('is no saved asset: it has no __type__');
  }
}
