import { resolve } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { ModelError, type Project } from '@cocos-mcp/project-model';
import { foldName, isHidden } from '@cocos-mcp/project-model/assets';
import { isMergedFile } from '@cocos-mcp/project-model/compare';
import { gitPath, unmergedFiles } from '@cocos-mcp/project-model/files';
import { LRUCache } from 'lru-cache';
import { SETTINGS_FILE } from '../identity/settings';
import { type Choices, FileMerge, urlOfFile } from './file-merge';

/** A file does not show that a conflict went to our side. After a restart its conflicts are only listed again. */
const decided = new LRUCache<string, Choices>({ max: 10_000 });

/** An asset needs its meta, and a scene its prefabs. */
const ORDER = ['.meta', '.prefab', ''];

/** The files that Git has stopped at, and the choices that earlier calls made for them. */
export class MergeInProgress {
  readonly files: FileMerge[] = [];
  /** The other unmerged files, each with the reason. */
  readonly others: string[] = [];
  private readonly startedAt: number | undefined;

  /** With `only`, that file and its meta. */
  constructor(project: Project, only?: string) {
    const rank = (name: string): number => ORDER.findIndex((ending) => name.endsWith(ending));
    for (const file of unmergedFiles(project.root).sort((a, b) => rank(a.name) - rank(b.name))) {
      const url = urlOfFile(file.name);
      if (only !== undefined && url !== only && url !== `${only}.meta`) continue;
      try {
        if (foldName(url) === SETTINGS_FILE)
          this.others.push(`${url}: it holds the permissions, so ask the person to settle it.`);
        else if (isMergedFile(file.name) && !isHidden(url)) this.files.push(new FileMerge(project, file));
        else this.others.push(`${url}: edit it, then git add it.`);
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof ModelError)) throw error;
        this.others.push(`${url}: ${error.message}`);
      }
    }
    // Git writes this at each stop, so a merge that is aborted and run again starts afresh.
    const stop = this.files.length > 0 && resolve(project.root, gitPath(project.root, 'MERGE_MSG'));
    this.startedAt = stop ? project.files.info(stop)?.changedAt : undefined;
  }

  choicesFor(merge: FileMerge): Choices {
    return decided.get(this.keyOf(merge)) ?? {};
  }

  remember(merge: FileMerge, choices: Choices): void {
    decided.set(this.keyOf(merge), choices);
  }

  private keyOf({ path, file }: FileMerge): string {
    return JSON.stringify([path, file.hashes, this.startedAt]);
  }
}
