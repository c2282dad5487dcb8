import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { guardedPath } from '@cocos-mcp/project-model/assets';
import { Disk } from '@cocos-mcp/project-model/files';
import { watchDisplaced } from './displaced';
import { discard, namesIn, patiently, stampOf, statOf, tryLink, walk } from './operations';
import { fingerprintOf, Seen } from './seen';
import { placeAt, writeDraft } from './write-file';
import { WriterLock } from './writer-lock';

/** A url in `assets/`, or the number of a draft. */
export type Place = string | number;

interface Step {
  from: Place;
  to: Place;
  /** What is on its way: a fingerprint, or a draft that is the same file under another name. */
  like?: string | number;
}

const NOTE = 'steps.json';

/**
 * An asset is a file and a meta, and no system renames two files at once. So all is made ready in a folder of
 * drafts, with a note of the steps, and a Worker that is killed between two of them leaves the rest to the next.
 * A meta comes before its file and goes after it, so that no file is ever without its uuid.
 */
export class Staging {
  private drafts = 0;
  private readonly paths = new Map<string, string>();

  private constructor(
    private readonly lock: WriterLock,
    private readonly seen: Seen,
    private readonly folder: string,
    private readonly steps: Step[] = [],
  ) {}

  /** Makes all the changes that `plan` lists, or none. None replaces or removes what was not `seen`. */
  static together(root: string, url: string, seen: Seen, plan: (staging: Staging) => void): void {
    const lock = WriterLock.of(root);
    lock.change(url, () => {
      const staging = new Staging(lock, seen, lock.newDraft());
      mkdirSync(staging.folder);
      try {
        plan(staging);
        writeFileSync(join(staging.folder, NOTE), JSON.stringify(staging.steps));
      } catch (error) {
        discard(staging.folder);
        throw error;
      }
      staging.commit(staging.steps);
    });
  }

  /** For the lock's new holder: completes what an earlier one left half done, and removes its drafts. */
  static finishInterrupted(lock: WriterLock): void {
    for (const name of namesIn(lock.folder)) {
      const folder = join(lock.folder, name);
      try {
        new Staging(lock, new Seen(lock.root), folder, readNote(join(folder, NOTE))).finish();
      } catch {
        // A file is locked or the note is not ours. The next write tries again.
      }
    }
  }

  /** The path at which to make what goes to `url` as the last step. */
  draftFor(url: string): string {
    this.steps.push({ from: ++this.drafts, to: url });
    return this.pathOf(this.drafts);
  }

  /** A new file, or a folder when `content` is null. It gets the mode of the file at `modelPath`. */
  add(url: string, content: string | Uint8Array | null, modelPath?: string): void {
    const draft = this.pathOf(++this.drafts);
    if (content === null) mkdirSync(draft);
    else writeDraft(draft, content, modelPath === undefined ? undefined : statSync(modelPath));
    this.steps.push({ from: this.drafts, to: url, like: fingerprintOf(draft) });
  }

  /** A file is linked to its new name, which fails where a rename would replace another program's new file. */
  move(from: string, to: string): void {
    const [path, link] = [this.pathOf(from), ++this.drafts];
    if (statOf(path)?.isFile() && tryLink(path, this.pathOf(link)))
      this.steps.push({ from: link, to, like: link }, { from, to: ++this.drafts, like: link });
    else this.steps.push({ from, to });
  }

  remove(url: string): void {
    this.steps.push({ from: url, to: ++this.drafts, like: this.seen.fingerprint(this.pathOf(url)) });
  }

  private commit(steps: Step[]): void {
    const done: Step[] = [];
    const stamps = new Map<Step, string>();
    try {
      for (const step of steps) {
        const [from, to] = [this.pathOf(step.from), this.pathOf(step.to)];
        const isRemoval = typeof step.to === 'number';
        // An old name goes only while the new one still holds what was put there.
        const replaced = isRemoval && done.find((put) => this.isNewFile(put) && !this.isLike(put.to, put));
        if (replaced) throw this.seen.conflict(this.pathOf(replaced.to));
        const moved = isRemoval ? this.takeAway(from, to) : placeAt(this.fenced(step.from), to);
        if (moved) done.unshift(step);
        if (moved && isRemoval && typeof step.like === 'string') stamps.set(step, stampsOf(to));
        // Out of everyone's reach by now, so the comparison has no gap after it.
        if (!moved || (isRemoval && !this.isLike(step.to, step)))
          throw this.seen.conflict(isRemoval ? from : to);
      }
    } catch (error) {
      // Should this fail too, the note stays.
      for (const step of done) this.undo(step);
      discard(this.folder);
      throw error;
    }
    for (const { from, to, like } of steps) {
      if (typeof from === 'string') this.seen.wrote(this.pathOf(from));
      if (typeof to === 'string')
        this.seen.wrote(this.pathOf(to), typeof like === 'string' ? like : undefined);
    }
    this.keepRemoved(stamps);
  }

  /** Programs that had a removed file open may yet save into it. */
  private keepRemoved(stamps: Map<Step, string>): void {
    try {
      if (stamps.size === 0) return;
      const kept = this.lock.newKept();
      mkdirSync(kept);
      const removals = [...stamps.keys()];
      for (const { to } of removals) renameSync(this.pathOf(to), join(kept, String(to)));
      const isSaved = (): boolean =>
        removals.some((step) => stampsOf(join(kept, String(step.to))) !== stamps.get(step));
      watchDisplaced(this.lock, kept, isSaved, () => {
        for (const { from, to } of removals.toReversed())
          this.putBack(join(kept, String(to)), this.pathOf(from));
      });
    } catch {
      // The write has landed, and what it removed goes at once.
    } finally {
      discard(this.folder);
    }
  }

  private undo(step: Step): void {
    const [from, to] = [this.pathOf(step.from), this.pathOf(step.to)];
    if (typeof step.from === 'string') this.putBack(to, from);
    // A file that was put back is still under its other name too.
    const isSpare = typeof step.from === 'string' ? statOf(to)?.isFile() : this.isLike(step.to, step);
    if (typeof step.to === 'string' && isSpare) this.takeAway(to, join(this.folder, randomUUID()));
  }

  /** What another program has saved at the path since then is newer, and stays. */
  private putBack(place: string, path: string): void {
    if (placeAt(this.lock.fenced(place), path)) return;
    for (const name of statOf(path)?.isDirectory() ? namesIn(place) : [])
      this.putBack(join(place, name), join(path, name));
  }

  private takeAway(path: string, draft: string): boolean {
    if (!statOf(path)) return false;
    patiently(() => renameSync(path, draft));
    return true;
  }

  /** Only while the disk is just as the steps left it: a person, Git or Creator may have tidied up since. */
  private finish(): void {
    const exists = (place: Place): boolean => existsSync(this.pathOf(place));
    const isDone = (step: Step): boolean =>
      exists(step.to) && (this.isNewFile(step) ? this.isLike(step.to, step) : !exists(step.from));
    const isDue = (step: Step): boolean =>
      exists(step.from) && !exists(step.to) && this.isLike(step.from, step);
    const done = this.steps.findIndex((step) => !isDone(step));
    const rest = done > 0 ? this.steps.slice(done) : [];
    this.commit(rest.every(isDue) ? rest : []);
  }

  /** Such a step is checked by the file's content, as its draft stays when it is linked to its place. */
  private isNewFile({ from, to, like }: Step): boolean {
    return typeof from === 'number' && like !== undefined && !statOf(this.pathOf(to))?.isDirectory();
  }

  private isLike(place: Place, { like }: Step): boolean {
    const path = this.pathOf(place);
    if (typeof like === 'number') return statOf(path)?.ino === statOf(this.pathOf(like))?.ino;
    return like === undefined || fingerprintOf(path) === like;
  }

  private fenced(place: Place): string {
    return typeof place === 'number' ? this.pathOf(place) : this.lock.fenced(this.pathOf(place));
  }

  /** Guarding the path of something that is absent lists its folder, so each is guarded once. */
  private pathOf(place: Place): string {
    if (typeof place === 'number') return join(this.folder, String(place));
    const path = this.paths.get(place) ?? guardedPath(new Disk(this.lock.root), place);
    this.paths.set(place, path);
    return path;
  }
}

function stampsOf(path: string): string {
  return walk(path).map(stampOf).join();
}

/** Without a whole note, no step has begun. */
export function readNote<Entry>(path: string): Entry[] {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return [];
  }
}
