import type { WriteResult } from '@cocos-mcp/contract';
import { isCode } from '@cocos-mcp/project-model/kinds';
import { waitingSteps } from '../assets/reimport';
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
  if (content === null || !isCode(step.url)) {
    const isNew = step.revision === undefined;
    return runWrite(context, options, [step, ...(isNew ? waitingSteps(context, step.url) : [])]);
  }
  const { project } = context;
  const [url, text] = [step.url, content.toString()];
  return runWrite(context, options, [step], () => ({
    diagnostics: newErrors(project, new Map([[url, text]])),
  }));
}
