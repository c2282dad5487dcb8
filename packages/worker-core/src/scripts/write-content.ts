import type { WriteResult } from '@cocos-mcp/contract';
import { isCode } from '@cocos-mcp/project-model/kinds';
import { runRules, SCRIPT_RULES } from '@cocos-mcp/project-model/rules';
import { runWrite } from '../pipeline/run-write';
import type { ActionContext } from '../ports/context';
import type { WriteOptions, WriteStep } from '../ports/write-step';
import { newErrors } from './diagnostics';

export function runContentWrite(
  context: ActionContext,
  options: WriteOptions,
  step: WriteStep,
  content: Buffer | null,
): Promise<WriteResult> {
  if (content === null || !isCode(step.url)) return runWrite(context, options, [step]);
  const { project } = context;
  const [url, text] = [step.url, content.toString()];
  const problems = runRules(SCRIPT_RULES, { project, url, text });
  const warnings = [...(step.warnings ?? []), ...problems.map(({ message }) => message)];
  return runWrite(context, options, [{ ...step, warnings }], () => ({
    diagnostics: newErrors(project, url, text),
  }));
}
