import { type Change, Refusal, shortened } from '@cocos-mcp/contract';
import { pageOf } from '../../paging';
import { shortChange, wholeLists } from '../../pipeline/write-reply';
import type { Handler } from '../../ports/context';

export const manifest: Handler<'project_query.manifest'> = async ({ cursor: given }) => {
  const id = given.slice(given.indexOf(':') + 1);
  const lists = wholeLists.get(id);
  if (!lists) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `No write has the cursor ${JSON.stringify(shortened(given, 100))}. A Worker keeps its last few until it restarts.`,
      'Repeat the dry run, or see what changed with scene_query diff.',
    );
  }
  const { warnings, notApplied, changes } = lists;
  const all: { warning?: string; missed?: Change; made?: Change }[] = [
    ...warnings.map((text) => ({ warning: shortened(text, 4000) })),
    ...notApplied.map((change) => ({ missed: shortChange(change) })),
    ...changes.map((change) => ({ made: shortChange(change) })),
  ];
  const { entries, cursor } = pageOf(all, given, (entry) => entry, id);
  return {
    warnings: entries.flatMap(({ warning }) => warning ?? []),
    notApplied: entries.flatMap(({ missed }) => missed ?? []),
    changes: entries.flatMap(({ made }) => made ?? []),
    cursor,
  };
};
