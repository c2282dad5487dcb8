import { attempt, classIdOfUuid, ModelError } from '@cocos-mcp/project-model';
import type { Choice } from '@cocos-mcp/project-model/compare';
import { git, gitGrep } from '@cocos-mcp/project-model/files';

const MAX_NAMED = 5;

function ask(...args: string[]): string {
  return git('.', args).toString().trim();
}

/** `git merge` names their commit in the environment. In a rebase, it is the one that added their file. */
function commitOf(side: Choice, file: string): string {
  if (side === 'ours') return 'HEAD';
  const named = Object.keys(process.env).find((name) => name.startsWith('GITHEAD_'));
  if (named) return named.slice('GITHEAD_'.length);
  const blob = ask('hash-object', '--no-filters', '--', file);
  return ask('log', '--all', '-1', '--format=%H', '--diff-filter=AM', `--find-object=${blob}`);
}

/** The files of one side that name a meta's uuid. Git has not checked their side out yet, so it is asked. */
export function referrersText(side: Choice, uuid: string, file: string, meta: string): string {
  const found = attempt(() => {
    const commit = commitOf(side, file);
    if (!commit) return undefined;
    const paths = gitGrep('.', [uuid, classIdOfUuid(uuid)], commit);
    return paths.filter((path) => path !== meta && `${path}.meta` !== meta);
  });
  if (!found || found instanceof ModelError) return 'Git could not say what uses it';
  const more = found.length > MAX_NAMED ? ` and ${found.length - MAX_NAMED} more` : '';
  return `used by ${found.slice(0, MAX_NAMED).join(', ') || 'nothing'}${more}`;
}
