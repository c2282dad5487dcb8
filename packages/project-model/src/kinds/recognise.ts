import { isUtf8 } from 'node:buffer';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { listOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { type Json, jsonAt } from '../json';
import type { Content } from './kind';
import { KINDS, kindOfFile } from './registry';

function parsed(text: string): Json | undefined {
  const json = attempt(() => parseJsonText(text, ''));
  return json instanceof ModelError ? undefined : json;
}

async function contentOf(bytes: Buffer): Promise<Content> {
  // Text comes first, as a password can start with the two letters that mark a bitmap.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    const { fileTypeFromBuffer } = await import('file-type/core');
    return { fileType: (await fileTypeFromBuffer(bytes))?.ext, hex: bytes.toString('hex', 0, 48) };
  }
  const text = bytes.toString().replaceAll('\r\n', '\n').trim();
  if (!text.startsWith('<')) {
    const json = parsed(text);
    return json === undefined ? { text } : { json };
  }
  if (XMLValidator.validate(text) !== true) return {};
  return { xml: new XMLParser({ ignoreAttributes: false, processEntities: false }).parse(text) };
}

/** Whether the content is an image, sound, video, font, model or another format of games. A name proves nothing. */
export async function isGameFormat(bytes: Buffer): Promise<boolean> {
  const content = await contentOf(bytes);
  return KINDS.some((kind) => kind.recognises?.(content));
}

/** Throws for content that has to be XML and is not. */
export function validateXml(url: string, content: Uint8Array): void {
  const { xml } = kindOfFile(url, content);
  const text = xml && new TextDecoder().decode(content);
  if (text === undefined || (xml === 'optional' && !/^\s*</.test(text))) return;
  const verdict = XMLValidator.validate(text);
  if (verdict === true) return;
  const { line, msg } = verdict.err;
  throw new ModelError('INVALID_VALUE', `The content for ${url} is not valid XML at line ${line}: ${msg}`);
}

/** A glTF's buffer has no signature, so its model has to vouch for it. */
export function isBufferOf(gltf: Buffer, name: string, size: number): boolean {
  return listOf(jsonAt(parsed(gltf.toString()), 'buffers')).some(
    (buffer) =>
      [name, encodeURI(name)].includes(String(jsonAt(buffer, 'uri'))) &&
      jsonAt(buffer, 'byteLength') === size,
  );
}
