import { ModelError } from '../errors';
import { type TextFile, utf8Text } from './text';

export const MAX_FILE_BYTES = 256 * 1024 * 1024;

export interface FileInfo {
  isFolder: boolean;
  size: number;
  /** In epoch milliseconds; 0 for a file that is not on the disk. */
  changedAt: number;
  /** An overlay supplies it. */
  isPlanned: boolean;
}

export interface FolderEntry {
  name: string;
  kind: 'file' | 'folder' | 'link';
}

/** Makes a value of a file. A source keeps the values of each parser for as long as their files stay the same. */
export interface Parser<Value> {
  /** `name` is what messages call the file. `earlier` is the value of its last version, if that is still kept. */
  parse(file: TextFile, name: string, path: string, earlier?: Value): Value;
  /** How much to keep: the files' bytes, unless there is a `weigh`. */
  budget: number;
  weigh?(value: Value): number;
}

const TEXT: Parser<TextFile> = { parse: (file) => file, budget: 16 * 1024 * 1024 };

/**
 * A project's files, by absolute path: the disk, a Git commit, or an overlay on either. A read gives undefined for
 * what is absent, and throws `UNREADABLE_FILE` or `LIMIT_EXCEEDED` for what is there but cannot be read.
 */
export abstract class FileSource {
  constructor(readonly root: string) {}

  /** Goes up with each `refresh`. */
  abstract readonly epoch: number;
  /** Says that the disk may have changed: each file is checked again when it is next needed. */
  abstract refresh(): void;
  /** Follows links. Undefined too for what is neither a file nor a folder. */
  abstract info(path: string): FileInfo | undefined;
  /** Hidden ones included. */
  abstract entries(folder: string): readonly FolderEntry[] | undefined;
  /** With links followed and names spelt as they are stored. */
  abstract realPath(path: string): string | undefined;
  abstract bytes(path: string, name?: string): Buffer | undefined;
  /** With `keep` false, a file that has to be read is not remembered. */
  abstract parsed<Value>(
    path: string,
    parser: Parser<Value>,
    name?: string,
    keep?: boolean,
  ): Value | undefined;

  /** The first and the last bytes of a file. */
  ends(path: string, length: number, name?: string): [head: Buffer, tail: Buffer] | undefined {
    const bytes = this.bytes(path, name);
    return bytes && [bytes.subarray(0, length), bytes.subarray(-length)];
  }

  /** Bytes of another encoding read as U+FFFD. */
  text(path: string, name?: string): string | undefined {
    return this.parsed(path, TEXT, name)?.text;
  }

  requireBytes(path: string, name: string = path): Buffer {
    return this.bytes(path, name) ?? refuseAbsent(name);
  }

  /** The text of a file that may be edited. */
  requireUtf8(path: string, name: string = path): string {
    return utf8Text(this.parsed(path, TEXT, name) ?? refuseAbsent(name), name);
  }
}

function refuseAbsent(name: string): never {
  throw new ModelError('ASSET_NOT_FOUND', `${name} is gone.`);
}

export function requireSizeWithinLimit(bytes: number, name: string): void {
  if (bytes > MAX_FILE_BYTES)
    throw new ModelError('LIMIT_EXCEEDED', `${name} is larger than the limit of 256 MiB.`);
}

/** A function that computes its value at most once per epoch. */
export function oncePerEpoch<Value>(clock: { readonly epoch: number }, compute: () => Value): () => Value {
  let last: { epoch: number; value: Value } | undefined;
  return () => {
    if (last?.epoch !== clock.epoch) last = { epoch: clock.epoch, value: compute() };
    return last.value;
  };
}
