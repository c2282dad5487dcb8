import { isUtf8 } from 'node:buffer';
import { ModelError } from '../errors';

export interface TextFile {
  readonly text: string;
  /** Some bytes were no UTF-8, and read as U+FFFD. */
  readonly lossy?: boolean;
}

export function textFileOf(bytes: Buffer): TextFile {
  return { text: bytes.toString(), lossy: !isUtf8(bytes) };
}

/** Saving a lossy text would destroy the bytes that it lacks. */
export function utf8Text({ text, lossy }: TextFile, name: string): string {
  if (!lossy) return text;
  throw new ModelError(
    'UNREADABLE_FILE',
    `${name} is not UTF-8 text: line ${lineAt(text, text.indexOf('\uFFFD'))} is in another encoding, such as GBK or UTF-16.`,
    'Save the file as UTF-8, or restore it with Git.',
  );
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function isLfsPointer(text: string): boolean {
  return /^\uFEFF?version https:\/\/git-lfs/.test(text);
}

/** Why a text tells nothing of what its file should hold, such as "is empty". */
export function whyNoContent(text: string): string | undefined {
  if (!/\S/.test(text)) return 'is empty';
  if (isLfsPointer(text)) return 'is a Git LFS pointer, not the file itself';
  return text.slice(0, 100).includes('\0') ? 'is not UTF-8 text (UTF-16, or binary)' : undefined;
}
