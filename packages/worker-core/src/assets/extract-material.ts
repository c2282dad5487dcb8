import { Refusal } from '@cocos-mcp/contract';
import { materialOfModel, withJsonAt } from '@cocos-mcp/project-model';
import { type Asset, extensionOf } from '@cocos-mcp/project-model/kinds';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { createStep } from './content-steps';

/** Makes a file of a model's material. The model keeps its own. */
export async function extractStep(context: ActionContext, material: Asset, to: string): Promise<WriteStep> {
  if (extensionOf(to) !== '.mtl')
    throw new Refusal('INVALID_ARGUMENT', `The copy of a material ends in .mtl, and ${to} does not.`);
  const part = materialOfModel(context.project, material);
  if (!part)
    throw new Refusal(
      'UNREADABLE_FILE',
      `Only Creator can tell what ${material.url} holds.`,
      'Ask the person to open the project in Creator once.',
    );
  const content = JSON.stringify(withJsonAt(part.data, ['_name'], ''), null, 2);
  const step = await createStep(context, to, Buffer.from(content));
  const plain = `library/ has no current import of ${material.url}, so the copy has only its base colour, texture and blending.`;
  return { ...step, warnings: part.isSimplified ? [plain] : [] };
}
