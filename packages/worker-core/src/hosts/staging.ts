import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive } from '@cocos-mcp/manager/client';
import { Disk, guardedPath } from '@cocos-mcp/project-model';
import stubborn from 'stubborn-fs';
import { changeOnDisk, draftsFolder, newDraftPath } from './write-file';

/** A url in `assets/`, or the number of a draft. */
type Place = string | number;
type Rename = [from: Place, to: Place];

const NOTE = 'renames.json';
const DRAFT_NAME = /^(\d+)-[\da-f-]{36}$/;
/** On Windows, a virus scanner or an indexer holds a file for a moment after each change. */
const LOCK_PATIENCE = { timeout: 1000 };

/**
 * An asset is a file and a meta, and no system renames two files at once. So all is made ready in a folder of
 * drafts, with a note of the renames, and a Worker that is killed between two of them leaves the rest to the next.
 */
export class Staging {
  private drafts = 0;

  private constructor(
    private readonly root: string,
    private readonly folder: string,
    private readonly renames: Rename[] = [],
  ) {}

  /** Makes all the changes that `plan` lists, or none. */
  static together(root: string, url: string, plan: (staging: Staging) => void): void {
    changeOnDisk(url, () => {
      const staging = new Staging(root, newDraftPath(root));
      mkdirSync(staging.folder);
      try {
        plan(staging);
        writeFileSync(join(staging.folder, NOTE), JSON.stringify(staging.renames));
      } catch (error) {
        staging.clear();
        throw error;
      }
      staging.commit();
    });
  }

  /** Completes what killed Workers left half done, and removes their drafts. Never throws. */
  static finishInterrupted(root: string): void {
    const drafts = existsSync(root) ? draftsFolder(root) : undefined;
    for (const { name } of (drafts && new Disk(root).entries(drafts)) || []) {
      const maker = Number(DRAFT_NAME.exec(name)?.[1]);
      // Staging is synchronous, so none of this process's own is under way.
      if (!maker || (maker !== process.pid && isAlive(maker))) continue;
      const folder = join(String(drafts), name);
      try {
        new Staging(root, folder, readNote(folder)).finish();
      } catch {
        // A file is locked or the note is not ours. The next write tries again.
      }
    }
  }

  /** The path at which to make what goes to `url`. */
  draftFor(url: string): string {
    this.renames.push([++this.drafts, url]);
    return this.pathOf(this.drafts);
  }

  /** A new file, or a folder when `content` is null. */
  add(url: string, content: string | Uint8Array | null): void {
    if (content === null) mkdirSync(this.draftFor(url));
    else writeFileSync(this.draftFor(url), content, { flush: true });
  }

  move(from: string, to: string): void {
    this.renames.push([from, to]);
  }

  remove(url: string): void {
    this.renames.push([url, ++this.drafts]);
  }

  private commit(): void {
    const undoing: Rename[] = [];
    try {
      for (const [from, to] of this.renames) {
        this.rename(from, to);
        undoing.unshift([to, from]);
      }
    } catch (error) {
      // A file that is parted from its meta loses its uuid. Should this fail too, the note stays.
      for (const [from, to] of undoing) this.rename(from, to);
      this.clear();
      throw error;
    }
    this.clear();
  }

  /** Only while the disk is just as the renames left it: a person, Git or Creator may have tidied up since. */
  private finish(): void {
    const isAt = (place: Place, other: Place): boolean =>
      existsSync(this.pathOf(place)) && !existsSync(this.pathOf(other));
    const done = this.renames.findIndex(([from, to]) => !isAt(to, from));
    const rest = done > 0 ? this.renames.slice(done) : [];
    if (rest.every(([from, to]) => isAt(from, to))) for (const [from, to] of rest) this.rename(from, to);
    this.clear();
  }

  private rename(from: Place, to: Place): void {
    stubborn.retry.renameSync(LOCK_PATIENCE)(this.pathOf(from), this.pathOf(to));
  }

  private clear(): void {
    try {
      rmSync(this.folder, { recursive: true, force: true });
    } catch {
      // The project is as it should be, and the next write removes what is left here.
    }
  }

  private pathOf(place: Place): string {
    return typeof place === 'number'
      ? join(this.folder, String(place))
      : guardedPath(new Disk(this.root), place);
  }
}

/** Without a whole note, no rename has begun. */
function readNote(folder: string): Rename[] {
  try {
    return JSON.parse(readFileSync(join(folder, NOTE), 'utf8'));
  } catch {
    return [];
  }
}
