import { scopeOf } from '../../assets/entries';
import { liveProject } from '../../lookup/live-project';
import { pageOf } from '../../paging';
import { revisionOfContent } from '../../pipeline/revisions';
import type { Handler } from '../../ports/context';
import { report } from '../../repair/check';

export const check: Handler<'project_query.check'> = async (input, context) => {
  const project = await liveProject(context);
  const { problems, notChecked, ...counts } = report(project, scopeOf(project, input.under));
  const { entries, cursor } = pageOf(
    problems,
    input.cursor,
    (problem) => problem,
    revisionOfContent(JSON.stringify(problems)),
  );
  const next = entries.some(({ kind }) => kind === 'missing_script')
    ? 'project_edit {"action":"repair","fix":"script"} ranks replacements, and changes nothing.'
    : undefined;
  return {
    ...counts,
    problems: entries,
    notChecked: input.cursor ? undefined : notChecked,
    next,
    cursor,
  };
};
