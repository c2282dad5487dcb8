import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { GIT_OPTIONS, git, makeRepository } from './checkouts';
import { batch } from './documents';
import { inProcess } from './in-process';

/** The fixture game in a subfolder of a repository, on the branch `ours`. */
export class Branches {
  readonly root: string = join(makeRepository('game'), 'game');

  constructor() {
    git(this.root, 'checkout', '-B', 'ours');
  }

  /** Does not throw, as a merge with conflicts fails. */
  git(...args: string[]): SpawnSyncReturns<string> {
    return spawnSync('git', [...GIT_OPTIONS, ...args], { cwd: this.root, encoding: 'utf8' });
  }

  commit(): void {
    git(this.root, 'add', '--all', '--', '.', ':!temp');
    git(this.root, 'commit', '--allow-empty', '-m', 'Edit');
  }

  async edit(document: string, ...ops: Record<string, unknown>[]): Promise<void> {
    const { isError, text } = await batch(inProcess(this.root), document, ...ops);
    if (isError) throw new Error(text);
  }

  /** Commits one piece of work on a new branch `theirs`, and the other on `ours`. */
  async diverge(ours: () => unknown, theirs: () => unknown): Promise<void> {
    git(this.root, 'checkout', '-B', 'theirs');
    await theirs();
    this.commit();
    git(this.root, 'checkout', 'ours');
    await ours();
    this.commit();
  }
}
