import type { Problem } from '@cocos-mcp/contract';
import { Project } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import {
  type CheckResult,
  checkProject,
  type Finding,
  type FindingSink,
} from '@cocos-mcp/project-model/rules';
import { nodeOf, SceneComponent } from '@cocos-mcp/project-model/tree';
import { shortList } from '../lists';
import { componentLabel } from '../lookup/names';
import { propertyName } from '../manifest/overrides';

interface CheckReport {
  errors: number;
  warnings: number;
  files: number;
  problems: Problem[];
  notChecked?: string[];
}

type Repeats = [Finding, ...Finding[]];

const MAX_NAMED = 5;

function toProblem(
  project: Project,
  nameOf: (type: string) => string | undefined,
  [first, ...repeats]: Repeats,
): Problem {
  // A leftover of a deleted node has no place, so a repeat that has one says more.
  const { kind, warning, asset, object, field, uuid, message } =
    [first, ...repeats].find((finding) => finding.object) ?? first;
  const node = object && nodeOf(object);
  return {
    kind,
    severity: warning && 'warning',
    asset,
    node: node?.path,
    id: node?.id,
    component:
      object instanceof SceneComponent
        ? componentLabel({ byId: (type) => ({ name: nameOf(type) }) }, object)
        : undefined,
    property: object && field && engineClass(object.type) ? propertyName(project, object, field) : field,
    uuid,
    message,
    count: repeats.length > 0 ? repeats.length + 1 : undefined,
  };
}

function gaps({ unreadScripts, unseenModels, links }: CheckResult): string[] | undefined {
  const scripts = `Handlers and fields of scripts that are empty or do not parse: ${shortList(unreadScripts, MAX_NAMED)?.join(', ')}.`;
  const models = `Overrides in ${unseenModels} instance(s) of models that Creator has not imported.`;
  const linked = `What is behind symbolic links: ${shortList(links, MAX_NAMED)?.join(', ')}.`;
  return shortList(
    [unreadScripts.length > 0 && scripts, unseenModels > 0 && models, links.length > 0 && linked].filter(
      (gap) => gap !== false,
    ),
  );
}

function groupsOf(findings: Finding[]): Repeats[] {
  const groups = new Map<string, Repeats>();
  for (const finding of findings) {
    const key = [finding.kind, finding.asset, finding.warning, finding.group ?? finding.message].join('\n');
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  return [...groups.values()];
}

export function report(project: Project, under?: string): CheckReport {
  const problems: Problem[] = [];
  const collect: FindingSink = (findings, nameOf) => {
    for (const group of groupsOf(findings)) problems.push(toProblem(project, nameOf, group));
  };
  const result = checkProject(project, collect, under);
  for (const problem of problems) {
    if (problem.kind === 'stale_override')
      problem.alsoIn = shortList(result.users.get(problem.asset) ?? [], MAX_NAMED);
  }
  const [errors, warnings] = [
    problems.filter(({ severity }) => !severity),
    problems.filter(({ severity }) => severity),
  ];
  return {
    errors: errors.length,
    warnings: warnings.length,
    files: result.files,
    problems: [...errors, ...warnings],
    notChecked: gaps(result),
  };
}

/** Checks a project's files as they are on disk, and writes nothing. */
export function checkFolder(root: string): CheckReport {
  return report(new Project(root));
}
