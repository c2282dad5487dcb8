import { parseAsciiFBX } from '@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js';
import { parseBinaryFBX } from '@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js';
import type { FBXDocument } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { MAX_UNPACKED_BYTES, Unmatched } from './checks';

const FIRST_RECORD = 27;
const ELEMENT_BYTES: Record<string, number> = { b: 1, c: 1, i: 4, f: 4, l: 8, d: 8 };

/** What the arrays say that they unpack to. Each is the first value of a record, and a record's children follow its values. */
function unpackedBytes(file: Buffer): number {
  if (file.length < FIRST_RECORD) return 0;
  const read = (at: number): number => (file[22] === 0 ? file.readUInt32LE(at) : file.readUInt32BE(at));
  const word = read(23) >= 7500 ? 8 : 4;
  const low = file[22] === 0 ? 0 : word - 4;
  let [bytes, lastEnd] = [0, 0];
  for (let at = FIRST_RECORD; at + 3 * word < file.length; ) {
    const [end, length] = [read(at + low), read(at + 2 * word + low)];
    const values = at + 3 * word + 1 + (file[at + 3 * word] as number);
    if (end > file.length || values + length > file.length || (end === 0 && at >= lastEnd)) break;
    const size = length > 12 && ELEMENT_BYTES[file.toString('latin1', values, values + 1)];
    if (size) bytes += size * read(values + 1);
    [at, lastEnd] = [values + length, Math.max(end, lastEnd)];
  }
  return bytes;
}

/** The library's parser would never get past such a brace. */
function closesTooOften(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"]*"|;[^\n]*|[{}]/g)) {
    depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    if (depth < 0) return true;
  }
  return false;
}

export function parseFbx(content: Uint8Array): FBXDocument {
  const file = Buffer.from(content.buffer, content.byteOffset, content.length);
  if (file.toString('latin1', 0, 18) === 'Kaydara FBX Binary') {
    if (unpackedBytes(file) > MAX_UNPACKED_BYTES) throw new Unmatched('it unpacks to more than 256 MiB');
    return parseBinaryFBX(content.slice().buffer);
  }
  const text = new TextDecoder().decode(content);
  if (closesTooOften(text)) throw new Error('it closes a brace that it has not opened');
  // The library takes the backslashes of a Windows path for escapes, which the format does not have.
  return parseAsciiFBX(text.replaceAll('\\', '\\\\'));
}
