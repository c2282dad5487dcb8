import type { Problem } from '@cocos-mcp/contract';
import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { type Counted, newProblems, type ProjectChange, type Silence } from '@cocos-mcp/project-model/rules';
import { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import { problemEntry, REPAIRS } from '../manifest/problems';
import type { WriteStep } from '../ports/write-step';

function textOf({ kind, asset, line, node, component, property, message, cure, count }: Problem): string {
  const member = [component, property].filter(Boolean).join('.');
  const place = [line ? `${asset}:${line}` : asset, node, member, count && `and ${count - 1} more`];
  return `${kind} in ${place.filter(Boolean).join(' ')}: ${message} ${cure}`;
}

/** Warnings for what `check` would report after these steps, and does not report now. */
export function newProblemWarnings(project: Project, steps: WriteStep[], silence: Silence): string[] {
  const effects = steps.flatMap(({ effect }) => effect ?? []);
  if (effects.length === 0) return [];
  const change: ProjectChange = {
    documents: effects.flatMap(({ documents = [] }) => documents),
    movesNodes: effects.some(({ movesNodes }) => movesNodes),
    texts: effects.flatMap(({ texts = [] }) => texts),
    moves: effects.flatMap(({ moves = [] }) => moves),
    urls: effects.flatMap(({ urls = [] }) => urls),
  };
  const isTold = (problem: Counted): boolean => effects.some(({ tells }) => tells?.(problem));
  const warnings = attempt(() => {
    const problems = newProblems(project, change, silence).filter((problem) => !isTold(problem));
    const scripts = new ScriptFacts(project);
    return [
      ...problems
        .sort((a, b) => Number(a.warning ?? false) - Number(b.warning ?? false))
        .map((problem) => textOf(problemEntry({ project, scripts }, problem))),
      ...problems.flatMap(({ kind }) => REPAIRS[kind] ?? []),
    ];
  });
  return warnings instanceof ModelError
    ? [`What this may break was not checked: ${warnings.message}`]
    : warnings;
}
