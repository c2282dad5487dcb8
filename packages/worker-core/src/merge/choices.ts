import type { Project } from '@cocos-mcp/project-model';
import type { Conflict } from '@cocos-mcp/project-model/compare';
import { listText } from '../lists';
import { usersOfUuid } from './conflict-reports';
import type { Choices, FileMerge } from './file-merge';

/** In `resolve`, it stands for each open conflict. */
export const ALL = '*';

export function openConflicts(merge: FileMerge, choices: Choices): Conflict[] {
  return merge.conflicts(choices).filter(({ id }) => !choices[id]);
}

/** The part of `resolve` that is about one file. A choice can bring up a conflict that the other side did not have. */
export function choicesIn(merge: FileMerge, earlier: Choices, resolve: Choices): Choices {
  const fresh: Record<string, Choices[string]> = {};
  for (let count = -1; count < Object.keys(fresh).length; ) {
    count = Object.keys(fresh).length;
    for (const { id } of merge.conflicts({ ...earlier, ...fresh })) {
      const choice = resolve[id] ?? (earlier[id] ? undefined : resolve[ALL]);
      if (choice) fresh[id] = choice;
    }
  }
  return fresh;
}

/** What used the uuid that lost now refers to nothing. */
export function lostUuidWarnings(project: Project, merge: FileMerge, fresh: Choices): string[] {
  return merge.conflicts({}).flatMap(({ id, kind, values }) => {
    if (kind !== 'uuid' || !fresh[id]) return [];
    const from = String(values[fresh[id] === 'ours' ? 'theirs' : 'ours']);
    const users = usersOfUuid(project, from, merge.url);
    const to = merge.url.replace(/\.meta$/, '');
    const repair = { action: 'repair', fix: /\.[tj]s$/.test(to) ? 'script' : 'asset', from, to };
    return users.length > 0
      ? `${listText(users, 5)} still use(s) the other uuid: project_edit ${JSON.stringify(repair)}`
      : [];
  });
}
