import type { ActionOutput } from '@cocos-mcp/contract';
import { GameRunner } from '@cocos-mcp/game-runner';
import { Project } from '@cocos-mcp/project-model';
import { ProjectCheck } from '@cocos-mcp/project-model/rules';
import { shortList } from '../lists';
import { problemEntry } from '../manifest/problems';
import { type RunFindings, runScenes } from './run-scenes';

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

export function checkReport(project: Project, under?: string, ran?: RunFindings): Report {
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
  return checkReport(new Project(root));
}

/** Also starts every scene. */
export async function checkAndRunFolder(root: string): Promise<Report> {
  const [project, runner] = [new Project(root), new GameRunner(() => undefined)];
  return checkReport(project, undefined, await runScenes(runner, project).finally(() => runner.close()));
}
