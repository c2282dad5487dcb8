import { basename, dirname, join, sep } from 'node:path';
import { Overlay } from './overlay';
import type { FileInfo, FileSource, FolderEntry, Parser } from './source';
import { textFileOf } from './text';

/** A path that goes to another place, or with no `to`, goes away. A folder takes all that is in it. */
export type Move = readonly [from: string, to?: string];

function isWithin(path: string, folder: string | undefined): boolean {
  return folder !== undefined && (path + sep).startsWith(folder + sep);
}

/** Another source as it would be after some moves and deletions. */
export class Rearranged extends Overlay {
  constructor(
    base: FileSource,
    private readonly moves: readonly Move[],
  ) {
    super(base, new Map());
  }

  override info(path: string): FileInfo | undefined {
    const stored = this.ofOrigin(path, (origin) => this.base.info(origin));
    return (
      stored ?? (this.leadsTo(path) ? { isFolder: true, size: 0, changedAt: 0, isPlanned: true } : undefined)
    );
  }

  override entries(folder: string): readonly FolderEntry[] | undefined {
    const stored = this.ofOrigin(folder, (origin) => this.base.entries(origin));
    if (!stored && !this.leadsTo(folder)) return undefined;
    const kept = (stored ?? []).filter(({ name }) => this.originOf(join(folder, name)) !== undefined);
    const byName = new Map(kept.map((entry) => [entry.name, entry]));
    for (const [, to = ''] of this.moves) {
      const name = isWithin(dirname(to), folder) ? to.slice(folder.length + 1).split(sep)[0] : undefined;
      const info = name === undefined || byName.has(name) ? undefined : this.info(join(folder, name));
      if (name !== undefined && info) byName.set(name, { name, kind: info.isFolder ? 'folder' : 'file' });
    }
    return [...byName.values()];
  }

  override realPath(path: string): string | undefined {
    const real = this.originOf(path) === path ? this.base.realPath(path) : undefined;
    if (real !== undefined || !this.info(path)) return real;
    const folder = this.realPath(dirname(path));
    return folder && join(folder, basename(path));
  }

  override bytes(path: string, name?: string): Buffer | undefined {
    return this.ofOrigin(path, (origin) => this.base.bytes(origin, name));
  }

  override parsed<Value>(
    path: string,
    parser: Parser<Value>,
    name: string = path,
    keep?: boolean,
  ): Value | undefined {
    if (this.originOf(path) === path) return this.base.parsed(path, parser, name, keep);
    const values = this.valuesOf(parser);
    const bytes = values.has(path) ? undefined : this.bytes(path, name);
    if (bytes) values.set(path, parser.parse(textFileOf(bytes), name, path));
    return values.get(path) as Value | undefined;
  }

  /** Where the base has what is at this path. */
  private originOf(path: string): string | undefined {
    const [from, to] = this.moves.find((move) => isWithin(path, move[1])) ?? [];
    if (from !== undefined && to !== undefined) return from + path.slice(to.length);
    return this.moves.some(([left]) => isWithin(path, left)) ? undefined : path;
  }

  private ofOrigin<Value>(path: string, read: (origin: string) => Value): Value | undefined {
    const origin = this.originOf(path);
    return origin === undefined ? undefined : read(origin);
  }

  private leadsTo(folder: string): boolean {
    return this.moves.some(([, to]) => to !== undefined && isWithin(dirname(to), folder));
  }
}
