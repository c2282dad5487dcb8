import { scopeOf } from '../../assets/entries';
import { checkReport } from '../../check/report';
import { RUN_MILLISECONDS, runScenes } from '../../check/run-scenes';
import { liveProject } from '../../lookup/live-project';
import { REPAIRS } from '../../manifest/problems';
import { isAboutMarkers, MERGE_ADVICE } from '../../merge/advice';
import { pageOf } from '../../paging';
import { type Handler, requirePermission, requireRunner } from '../../ports/context';

export const check: Handler<'project_query.check'> = async (input, context) => {
  const project = await liveProject(context);
  const under = scopeOf(project, input.under);
  if (input.run) for (const permission of ['game', 'build'] as const) requirePermission(context, permission);
  const ran = input.run
    ? await runScenes(requireRunner(context), context.project, { under, milliseconds: RUN_MILLISECONDS })
    : undefined;
  const { problems: all, notChecked, ...counts } = checkReport(project, under, ran);
  const problems = all.filter(({ kind }) => kind === (input.kind ?? kind));
  const { entries, cursor } = pageOf(problems, input.cursor, (problem) => problem);
  const next = entries
    .map(({ kind, message }) => (isAboutMarkers(message) ? MERGE_ADVICE : REPAIRS[kind]))
    .find(Boolean);
  return {
    ...counts,
    problems: entries,
    notChecked: input.cursor ? undefined : notChecked,
    next,
    cursor,
  };
};
