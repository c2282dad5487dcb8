import type { WriteResult } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { isCode } from '@cocos-mcp/project-model/kinds';
import { readLiterals, statedClassNames } from '@cocos-mcp/project-model/scripts';
import { runWrite } from '../pipeline/run-write';
import type { ActionContext } from '../ports/context';
import type { WriteOptions, WriteStep } from '../ports/write-step';
import { newErrors } from './diagnostics';

export function scriptWithClass(project: Project, name: string, except?: string): string | undefined {
  return project.classes
    .find(name)
    .find((info) => info.script && info.script.url !== except && info.name === name)?.script?.url;
}

/** TypeScript allows this, but the engine registers only one class of a name. */
function repeatedClasses(project: Project, url: string, text: string): string[] {
  return statedClassNames(readLiterals(text, url)).flatMap((name) => {
    const other = scriptWithClass(project, name, url);
    return other ? `${other} has the class ${name} too; Creator needs one of them renamed.` : [];
  });
}

export function runContentWrite(
  context: ActionContext,
  options: WriteOptions,
  step: WriteStep,
  content: Buffer | null,
): Promise<WriteResult> {
  const checked = content !== null && isCode(step.url);
  const repeated = checked ? repeatedClasses(context.project, step.url, content.toString()) : [];
  const warnings = [...(step.warnings ?? []), ...repeated];
  return runWrite(context, options, [{ ...step, warnings }], () =>
    checked ? { diagnostics: newErrors(context.project, step.url, content.toString()) } : {},
  );
}
