import type { Project } from '@cocos-mcp/project-model';
import { Seen } from '../disk/seen';
import { contentsOf, type Entry, entryAt } from './entries';

export interface SeenEntry extends Entry {
  seen: Seen;
}

/** For a new asset. A meta that outlived its file may be there. */
export function lookAtPlace(project: Project, url: string): Seen {
  const path = project.assets.pathOf(url);
  return new Seen(project.root).absent(path).look(`${path}.meta`);
}

/**
 * Notes each entry and its meta as they are now, and answers with the entries read anew. Whatever is then planned
 * from them, revisions included, is no older than what the write is compared with.
 */
export function lookAtAll(project: Project, entries: Entry[]): SeenEntry[] {
  const looks = entries.map((entry) => {
    const planned = plannedMetas(project, contentsOf(project, entry));
    return {
      url: entry.url,
      seen: new Seen(project.root).look(entry.path, `${entry.path}.meta`).allow(planned),
    };
  });
  project.refresh();
  return looks.map(({ url, seen }) => {
    const entry = entryAt(project, url);
    if (!entry) throw seen.conflict(project.assets.pathOf(url));
    return { ...entry, seen };
  });
}

export function lookAt(project: Project, entry: Entry): SeenEntry {
  return lookAtAll(project, [entry])[0] as SeenEntry;
}

/** For a write that leaves the files, or what is in the folders, alone. The parts of one file share its look. */
export function lookAtMetas(project: Project, entries: Entry[]): (entry: Entry) => Seen {
  const look = (entry: Entry): Seen =>
    new Seen(project.root).look(`${entry.path}.meta`).allow(plannedMetas(project, [entry]));
  const looks = new Map(entries.map((entry) => [entry.url, look(entry)]));
  project.refresh();
  return (entry) => looks.get(entry.url) ?? look(entry);
}

/** The write's first step stores them. */
function plannedMetas({ files }: Project, entries: Entry[]): string[] {
  return entries.map(({ path }) => `${path}.meta`).filter((meta) => files.info(meta)?.isPlanned);
}
