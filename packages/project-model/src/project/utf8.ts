import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { lineAt } from '../documents/json-text';
import { ModelError } from '../errors';

/** Decoding puts U+FFFD for bytes of another encoding, and saving that text would destroy them. */
export function requireUtf8(text: string, path: string, name: string = path): string {
  if (!text.includes('\uFFFD') || isUtf8(readFileSync(path))) return text;
  const line = lineAt(text, text.indexOf('\uFFFD'));
  throw new ModelError(
    'UNREADABLE_FILE',
    `${name} is not UTF-8 text: line ${line} is in another encoding, such as GBK or UTF-16.`,
    'Save the file as UTF-8, or restore it with Git.',
  );
}

/** The text of a file that is to be edited. */
export function readUtf8(path: string, name: string = path): string {
  return requireUtf8(readFileSync(path, 'utf8'), path, name);
}
