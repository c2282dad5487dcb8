import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { Entry } from './entries';

export function readBytes({ files }: Project, { path, url }: Pick<Entry, 'path' | 'url'>): Buffer {
  return files.requireBytes(path, url);
}

/** With LF line ends and no byte order mark. */
export function plainText(bytes: Uint8Array, url: string): string {
  try {
    if (bytes.includes(0)) throw new Error('binary');
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replaceAll('\r\n', '\n');
  } catch {
    throw new Refusal(
      'UNREADABLE_FILE',
      `${url} is not UTF-8 text: it is binary, UTF-16 or in a legacy encoding.`,
      'asset_query info describes it.',
    );
  }
}

/** New text with the byte order mark and line ends that the file had. */
export function inFormOf(previous: string, text: string): string {
  const windows = previous.includes('\r\n') && !/(?<!\r)\n/.test(previous);
  const mark = previous.startsWith('\uFEFF') && !text.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + (windows ? text.replace(/\r?\n/g, '\r\n') : text);
}

export const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.webp', 'image/webp'],
]);
