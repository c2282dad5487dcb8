import { basename, dirname, join, relative, resolve, sep } from 'node:path';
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
const LINK = '120000';
/** Their content is somewhere else. */
const OPAQUE: Record<string, string> = { [LINK]: 'a symbolic link', '160000': 'a submodule' };
const LISTED = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s;

/**
 * A project's folder as a Git commit has it. It is made for one call, so it keeps all that it reads. What no commit
 * holds comes from the disk, and so is the same in each: links, submodules, ignored assets and `library/`.
 */
export class Commit extends FileSource {
  readonly epoch = 0;
  private readonly stored = new Map<string, Stored>();
  private readonly ignored = new Set<string>();
  private readonly folders = new Map<string, FolderEntry[]>();
  private readonly blobs = new Map<string, Buffer>();
  private readonly valuesOf = memoized((_parser: Parser<unknown>) => new Map<string, unknown>());
  private metasRead = 0;

  constructor(
    root: string,
    readonly hash: string,
    private readonly disk: FileSource,
  ) {
    super(root);
    this.stored.set(root, { mode: FOLDER, hash, size: 0 });
    for (const line of git(root, ['ls-tree', '-r', '-t', '-l', '-z', hash]).toString().split('\0')) {
      const [, mode = '', object = '', size, name] = LISTED.exec(line) ?? [];
      const path = join(root, name ?? '');
      // In a subfolder of the repository, Git lists the folders above it too.
      if (!path.startsWith(root + sep) || path === root + sep) continue;
      this.stored.set(path, { mode, hash: object, size: Number(size) || 0 });
      const kind = mode === LINK ? 'link' : mode === FOLDER || OPAQUE[mode] ? 'folder' : 'file';
      append(this.folders, dirname(path), { name: basename(path), kind });
    }
    const ignored = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
    for (const name of git(root, [...ignored, '--', 'assets', 'extensions'])
      .toString()
      .split('\0'))
      this.addIgnored(resolve(root, name));
  }

  /** Whether the commit itself holds a file. Throws where only a link or a submodule could tell. */
  holds(path: string): boolean {
    const nearest = this.nearest(path);
    const opaque = OPAQUE[this.stored.get(nearest)?.mode ?? ''];
    if (!opaque) return this.stored.has(path);
    throw new ModelError('UNREADABLE_FILE', `${relative(this.root, nearest)} is ${opaque} in that commit.`);
  }

  refresh(): void {}

  info(path: string): FileInfo | undefined {
    if (this.isOnDisk(path)) return this.disk.info(path);
    const stored = this.stored.get(path);
    return stored && { isFolder: stored.mode === FOLDER, size: stored.size, changedAt: 0, isPlanned: false };
  }

  entries(folder: string): readonly FolderEntry[] | undefined {
    if (this.isOnDisk(folder)) return this.disk.entries(folder);
    return this.info(folder)?.isFolder ? (this.folders.get(folder) ?? []) : undefined;
  }

  realPath(path: string): string | undefined {
    if (this.isOnDisk(path)) return this.disk.realPath(path);
    if (!this.stored.has(path)) return undefined;
    return join(this.disk.realPath(this.root) ?? this.root, relative(this.root, path));
  }

  bytes(path: string, name: string = path): Buffer | undefined {
    if (this.isOnDisk(path)) return this.disk.bytes(path, name);
    const stored = this.stored.get(path);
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
    if (this.isOnDisk(path) || path.startsWith(join(this.root, 'library', sep)))
      return this.disk.parsed(path, parser, name);
    const values = this.valuesOf(parser);
    if (!values.has(path)) {
      const bytes = this.bytes(path, name);
      values.set(path, bytes && parser.parse(textFileOf(bytes), name, path));
    }
    return values.get(path) as Value | undefined;
  }

  /** The path itself, or else the deepest folder above it that is stored or ignored. */
  private nearest(path: string): string {
    let nearest = path;
    while (!this.stored.has(nearest) && !this.ignored.has(nearest) && nearest.startsWith(this.root + sep))
      nearest = dirname(nearest);
    return nearest;
  }

  private isOnDisk(path: string): boolean {
    const nearest = this.nearest(path);
    return this.ignored.has(nearest) || (this.stored.get(nearest)?.mode ?? '') in OPAQUE;
  }

  private addIgnored(path: string): void {
    if (!path.startsWith(this.root + sep) || this.stored.has(path) || this.isOnDisk(path)) return;
    let entry = this.disk.entries(dirname(path))?.find(({ name }) => name === basename(path));
    if (!entry) return;
    this.ignored.add(path);
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      append(this.folders, folder, entry);
      if (this.stored.has(folder)) return;
      this.stored.set(folder, { mode: FOLDER, hash: '', size: 0 });
      entry = { name: basename(folder), kind: 'folder' };
    }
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
