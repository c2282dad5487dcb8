import type { ActionOutput } from '@cocos-mcp/contract';
import { GameRunner } from '@cocos-mcp/game-runner';
import { Project } from '@cocos-mcp/project-model';
import { ProjectCheck } from '@cocos-mcp/project-model/rules';
import { scopeOf } from '../../assets/entries';
import { shortList } from '../../lists';
import { liveProject } from '../../lookup/live-project';
import { problemEntry, REPAIRS } from '../../manifest/problems';
import { isAboutMarkers, MERGE_ADVICE } from '../../merge/advice';
import { pageOf } from '../../paging';
import { revisionOfContent } from '../../pipeline/revisions';
import { type Handler, requirePermission, requireRunner } from '../../ports/context';
import { RUN_MILLISECONDS, type RunFindings, runScenes } from './check-run';

type Report = Omit<ActionOutput<'project_query.check'>, 'next' | 'cursor'>;

const MAX_NAMED = 5;
const MAX_GAPS = 30;

function gaps({ scripts, unseenModels, links }: ProjectCheck): string[] | undefined {
  const named = (urls: Iterable<string>): string | undefined => shortList([...urls], MAX_NAMED)?.join(', ');
  const all = [
    scripts.unread.size > 0 &&
      `Handlers and fields of scripts that are empty or do not parse: ${named(scripts.unread)}.`,
    scripts.foreignFolders.size > 0 &&
      `Imports from ${named(scripts.foreignFolders)}, which no extension of this project has.`,
    unseenModels > 0 && `Overrides in ${unseenModels} instance(s) of models that Creator has not imported.`,
    links.length > 0 && `What is behind symbolic links: ${named(links)}.`,
  ];
  return shortList(all.filter((gap) => gap !== false));
}

function report(project: Project, under?: string, ran?: RunFindings): Report {
  const run = new ProjectCheck(project, under);
  const problems = Array.from(run.problems(), (problem) => problemEntry(run, problem));
  for (const problem of problems) {
    if (problem.kind === 'stale_override')
      problem.alsoIn = shortList(run.users.get(problem.asset) ?? [], MAX_NAMED);
  }
  const atRun = (ran?.problems ?? []).filter(
    ({ kind, message, asset }) => run.silence.filter([{ kind, message, url: asset }]).length > 0,
  );
  const errors = [...problems.filter(({ severity }) => !severity), ...atRun];
  const warnings = problems.filter(({ severity }) => severity);
  return {
    errors: errors.length,
    warnings: warnings.length,
    silenced: run.silence.count || undefined,
    files: run.files.length,
    problems: [...errors, ...warnings],
    notChecked: shortList([...(gaps(run) ?? []), ...(ran?.notChecked ?? [])], MAX_GAPS),
  };
}

/** Checks a project's files as they are on disk, and writes nothing. */
export function checkFolder(root: string): Report {
  return report(new Project(root));
}

/** Also starts every scene. */
export async function checkAndRunFolder(root: string): Promise<Report> {
  const [project, runner] = [new Project(root), new GameRunner(() => undefined)];
  return report(project, undefined, await runScenes(runner, project).finally(() => runner.close()));
}

export const check: Handler<'project_query.check'> = async (input, context) => {
  const project = await liveProject(context);
  const under = scopeOf(project, input.under);
  if (input.run) for (const permission of ['game', 'build'] as const) requirePermission(context, permission);
  const ran = input.run
    ? await runScenes(requireRunner(context), context.project, { under, milliseconds: RUN_MILLISECONDS })
    : undefined;
  const { problems: all, notChecked, ...counts } = report(project, under, ran);
  const problems = all.filter(({ kind }) => kind === (input.kind ?? kind));
  const { entries, cursor } = pageOf(
    problems,
    input.cursor,
    (problem) => problem,
    revisionOfContent(JSON.stringify(problems)),
  );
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
