import { isUtf8 } from 'node:buffer';
import { listOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { type Json, jsonAt } from '../json';
import { type Kind, plainKind } from './kind';
import { importSaved } from './library';
import { mentionsInJson } from './mentions';

export function parseContent(content: Uint8Array, name: string): Json {
  if (!isUtf8(content)) throw new ModelError('UNREADABLE_FILE', `${name} is not UTF-8 text.`);
  return parseJsonText(new TextDecoder().decode(content), name);
}

function typeOf(json: Json | undefined): Json | undefined {
  return jsonAt(listOf(json)[0] ?? json, '__type__');
}

/** For a file that holds one saved object of the engine, which its importer loads. */
export const SERIALIZED: Partial<Kind> = {
  format: 'serialized',
  import: importSaved,
  mentions: mentionsInJson,
  recognises: ({ json }) => String(typeOf(json)).startsWith('cc.'),
  validate(content, name) {
    if (typeof typeOf(parseContent(content, name)) !== 'string')
      throw new ModelError('UNREADABLE_FILE', `${name} is no saved asset: it has no __type__.`);
  },
};

/** For a kind whose settings are all in its meta, so that its file may be empty. */
export const MARKER: Partial<Kind> = {
  needsCreator: true,
  validate: (content, name) => void (content.length > 0 && parseContent(content, name)),
};

export function savedKind(extensions: string, importer: string, type: string, version?: string): Kind {
  return { ...plainKind(importer, type, version), ...SERIALIZED, extensions };
}

export function hasObjects(json: Json | undefined, ...keys: string[]): boolean {
  return keys.every((key) => typeof jsonAt(json, key) === 'object');
}
