import { basename, dirname, join, relative, sep } from 'node:path';
import { ModelError } from '../errors';
import { append, memoized } from '../maps';
import { git } from './git';
import { type FileInfo, FileSource, type FolderEntry, type Parser, requireSizeWithinLimit } from './source';
import { textFileOf } from './text';

interface Stored {
  mode: string;
  hash: string;
  size: number;
}

const FOLDER = '040000';
/** Their content is somewhere else. */
const OPAQUE: Record<string, string> = { '120000': 'a symbolic link', '160000': 'a submodule' };
const LISTED = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s;

/** A project's folder as a Git commit has it. It is made for one call, so it keeps all that it reads. */
export class Commit extends FileSource {
  readonly epoch = 0;
  private readonly stored = new Map<string, Stored>();
  private readonly folders = new Map<string, FolderEntry[]>();
  private readonly blobs = new Map<string, Buffer>();
  private readonly valuesOf = memoized((_parser: Parser<unknown>) => new Map<string, unknown>());
  private metasRead = 0;

  constructor(
    root: string,
    readonly hash: string,
    /** Supplies `library/`, which no commit has: a model that only Creator can read is then the same in each. */
    private readonly disk?: FileSource,
  ) {
    super(root);
    this.stored.set(root, { mode: FOLDER, hash, size: 0 });
    for (const line of git(root, ['ls-tree', '-r', '-t', '-l', '-z', hash]).toString().split('\0')) {
      const [, mode = '', object = '', size, name] = LISTED.exec(line) ?? [];
      const path = join(root, name ?? '');
      // In a subfolder of the repository, Git lists the folders above it too.
      if (!path.startsWith(root + sep) || path === root + sep) continue;
      this.stored.set(path, { mode, hash: object, size: Number(size) || 0 });
      const kind = mode === FOLDER ? 'folder' : OPAQUE[mode] ? 'link' : 'file';
      append(this.folders, dirname(path), { name: basename(path), kind });
    }
  }

  refresh(): void {}

  info(path: string): FileInfo | undefined {
    const stored = this.find(path);
    return stored && { isFolder: stored.mode === FOLDER, size: stored.size, changedAt: 0, isPlanned: false };
  }

  entries(folder: string): readonly FolderEntry[] | undefined {
    return this.info(folder)?.isFolder ? (this.folders.get(folder) ?? []) : undefined;
  }

  realPath(path: string): string | undefined {
    return this.stored.has(path) ? path : undefined;
  }

  bytes(path: string, name: string = path): Buffer | undefined {
    const stored = this.find(path);
    if (!stored || stored.mode === FOLDER) return undefined;
    requireSizeWithinLimit(stored.size, name);
    if (!this.blobs.has(stored.hash)) {
      // Who asks for a second meta is scanning them all, and starting Git for each would take seconds.
      const all = path.endsWith('.meta') && ++this.metasRead === 2;
      const metas = all ? [...this.stored].filter(([other]) => other.endsWith('.meta')) : [];
      this.fetch([stored, ...metas.map(([, meta]) => meta)]);
    }
    const bytes = this.blobs.get(stored.hash);
    if (!bytes) throw new ModelError('UNREADABLE_FILE', `Git has lost the content of ${name}.`);
    return bytes;
  }

  parsed<Value>(path: string, parser: Parser<Value>, name: string = path): Value | undefined {
    if (this.disk && path.startsWith(join(this.root, 'library', sep)))
      return this.disk.parsed(path, parser, name);
    const values = this.valuesOf(parser);
    if (!values.has(path)) {
      const bytes = this.bytes(path, name);
      values.set(path, bytes && parser.parse(textFileOf(bytes), name, path));
    }
    return values.get(path) as Value | undefined;
  }

  private find(path: string): Stored | undefined {
    let nearest = path;
    while (!this.stored.has(nearest) && nearest.startsWith(this.root + sep)) nearest = dirname(nearest);
    const opaque = OPAQUE[this.stored.get(nearest)?.mode ?? ''];
    if (!opaque) return this.stored.get(path);
    throw new ModelError('UNREADABLE_FILE', `${relative(this.root, nearest)} is ${opaque} in that commit.`);
  }

  private fetch(wanted: Stored[]): void {
    const output = git(this.root, ['cat-file', '--batch'], {
      input: wanted.map(({ hash }) => `${hash}\n`).join(''),
    });
    for (let start = 0; start < output.length; ) {
      const end = output.indexOf('\n', start) + 1 || output.length;
      const [hash = '', , size] = output.toString('latin1', start, end - 1).split(' ');
      start = size === undefined ? end : end + Number(size) + 1;
      if (size !== undefined) this.blobs.set(hash, output.subarray(end, start - 1));
    }
  }
}
