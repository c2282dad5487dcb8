import type { ActionOutput, Problem } from '@cocos-mcp/contract';
import { GameRunner } from '@cocos-mcp/game-runner';
import { Project } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { type Counted, ProjectCheck } from '@cocos-mcp/project-model/rules';
import { nodeOf, SceneComponent } from '@cocos-mcp/project-model/tree';
import { scopeOf } from '../../assets/entries';
import { shortList } from '../../lists';
import { liveProject } from '../../lookup/live-project';
import { componentLabel } from '../../lookup/names';
import { propertyName } from '../../manifest/overrides';
import { pageOf } from '../../paging';
import { revisionOfContent } from '../../pipeline/revisions';
import { type Handler, requirePermission, requireRunner } from '../../ports/context';
import { RUN_MILLISECONDS, type RunFindings, runScenes } from './check-run';

type Report = Omit<ActionOutput<'project_query.check'>, 'next' | 'cursor'>;

const MAX_NAMED = 5;
const MAX_GAPS = 30;

function entryOf({ project, scripts }: ProjectCheck, problem: Counted): Problem {
  const { kind, warning, url, object, field, uuid, message, count } = problem;
  const node = object && nodeOf(object);
  const names = { byId: (type: string) => ({ name: scripts.nameOf(type) }) };
  return {
    kind,
    severity: warning && 'warning',
    asset: url,
    node: node?.path,
    id: node?.id,
    component: object instanceof SceneComponent ? componentLabel(names, object) : undefined,
    property: object && field && engineClass(object.type) ? propertyName(project, object, field) : field,
    uuid,
    message,
    count: count > 1 ? count : undefined,
  };
}

function gaps({ scripts, unseenModels, links }: ProjectCheck): string[] | undefined {
  const named = (urls: Iterable<string>): string | undefined => shortList([...urls], MAX_NAMED)?.join(', ');
  const all = [
    scripts.unread.size > 0 &&
      `Handlers and fields of scripts that are empty or do not parse: ${named(scripts.unread)}.`,
    unseenModels > 0 && `Overrides in ${unseenModels} instance(s) of models that Creator has not imported.`,
    links.length > 0 && `What is behind symbolic links: ${named(links)}.`,
  ];
  return shortList(all.filter((gap) => gap !== false));
}

function report(project: Project, under?: string, ran?: RunFindings): Report {
  const run = new ProjectCheck(project, under);
  const problems = Array.from(run.problems(), (problem) => entryOf(run, problem));
  for (const problem of problems) {
    if (problem.kind === 'stale_override')
      problem.alsoIn = shortList(run.users.get(problem.asset) ?? [], MAX_NAMED);
  }
  const errors = [...problems.filter(({ severity }) => !severity), ...(ran?.problems ?? [])];
  const warnings = problems.filter(({ severity }) => severity);
  return {
    errors: errors.length,
    warnings: warnings.length,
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
  const { problems, notChecked, ...counts } = report(project, under, ran);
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
