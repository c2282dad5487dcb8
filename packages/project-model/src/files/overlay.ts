import { basename, dirname, join, sep } from 'node:path';
import { memoized } from '../maps';
import { type FileInfo, FileSource, type FolderEntry, type Parser } from './source';
import type { TextFile } from './text';

/** Another source with some files replaced or added: a plan, a draft, an editor's unsaved document. */
export class Overlay extends FileSource {
  protected readonly valuesOf = memoized((_parser: Parser<unknown>) => new Map<string, unknown>());
  private names: Map<string, Map<string, FolderEntry>> | undefined;

  constructor(
    protected readonly base: FileSource,
    private readonly files: ReadonlyMap<string, TextFile>,
  ) {
    super(base.root);
  }

  get epoch(): number {
    return this.base.epoch;
  }

  refresh(): void {
    this.base.refresh();
  }

  info(path: string): FileInfo | undefined {
    const file = this.own(path);
    if (file) return { isFolder: false, size: Buffer.byteLength(file.text), changedAt: 0, isPlanned: true };
    return (
      this.base.info(path) ?? (this.added(path) && { isFolder: true, size: 0, changedAt: 0, isPlanned: true })
    );
  }

  entries(folder: string): readonly FolderEntry[] | undefined {
    const [stored, added] = [this.base.entries(folder), this.added(folder)];
    if (!added) return stored;
    const taken = new Set(stored?.map(({ name }) => name));
    const isNew = ({ name, kind }: FolderEntry): boolean =>
      !taken.has(name) && (kind === 'folder' || this.own(join(folder, name)) !== undefined);
    return [...(stored ?? []), ...[...added.values()].filter(isNew)];
  }

  realPath(path: string): string | undefined {
    const real = this.base.realPath(path);
    if (real !== undefined || !(this.own(path) || this.added(path))) return real;
    const folder = this.realPath(dirname(path));
    return folder && join(folder, basename(path));
  }

  bytes(path: string, name?: string): Buffer | undefined {
    const file = this.own(path);
    return file ? Buffer.from(file.text) : this.base.bytes(path, name);
  }

  parsed<Value>(path: string, parser: Parser<Value>, name: string = path, keep?: boolean): Value | undefined {
    const file = this.own(path);
    if (!file) return this.base.parsed(path, parser, name, keep);
    const values = this.valuesOf(parser);
    if (!values.has(path)) values.set(path, parser.parse(file, name, path));
    return values.get(path) as Value;
  }

  protected own(path: string): TextFile | undefined {
    return this.files.get(path);
  }

  /** What the overlay puts into a folder. */
  private added(folder: string): Map<string, FolderEntry> | undefined {
    if (!this.names) {
      this.names = new Map();
      for (const file of this.files.keys()) {
        for (let path = file; path.startsWith(this.root + sep); path = dirname(path)) {
          const name = basename(path);
          const entries = this.names.get(dirname(path)) ?? new Map<string, FolderEntry>();
          this.names.set(dirname(path), entries.set(name, { name, kind: path === file ? 'file' : 'folder' }));
        }
      }
    }
    return this.names.get(folder);
  }
}
