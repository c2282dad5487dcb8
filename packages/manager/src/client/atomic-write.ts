import { writeFileSync } from 'node:fs';
import { writeFileSync as writeAndRename } from 'atomically';

/** Spelt out, as a CommonJS project cannot import the library's own types. */
interface WriteOptions {
  mode?: number;
  fsync?: boolean;
  tmpCreate?(path: string): string;
}

/** Replaces a file with all of the content, or leaves it as it was. */
export function writeFileAtomically(
  path: string,
  content: string | Uint8Array,
  options?: WriteOptions,
): void {
  // The library takes a short write for a whole one, so on a disk that fills up it would store half a file.
  writeAndRename(path, undefined, { ...options, tmpCreated: (draft) => writeFileSync(draft, content) });
}
