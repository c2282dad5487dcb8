import { Refusal } from '@cocos-mcp/contract';
import type { JsonObject } from '@cocos-mcp/project-model';
import { createStep, replaceStep } from '../../assets/content-steps';
import { entryAt, ownEntry, refuseDocument } from '../../assets/entries';
import { sourceBytes } from '../../assets/import-source';
import type { Handler } from '../../ports/context';
import { runContentWrite } from '../../scripts/write-content';

function decoded(base64: string): Buffer {
  const text = base64.replace(/^data:[^,]*;base64,|\s/g, '');
  // Node skips what is not base64, which would store a damaged file.
  if (/[^\w+/=-]|=[^=]/.test(text) || text.replace(/=+$/, '').length % 4 === 1)
    throw new Refusal('INVALID_VALUE', 'base64 is not valid base64.');
  return Buffer.from(text, 'base64');
}

export const importAsset: Handler<'asset_edit.import'> = async (input, context) => {
  const { project } = context;
  const { asset: url, source, base64 } = input;
  project.assets.pathOf(url);
  refuseDocument(url);
  if ((source === undefined) === (base64 === undefined))
    throw new Refusal('INVALID_ARGUMENT', 'Give either source or base64.');
  const content = source === undefined ? decoded(base64 ?? '') : await sourceBytes(project, source);
  const values = input.values as JsonObject | undefined;
  const step = entryAt(project, url)
    ? await replaceStep(context, ownEntry(project, url), content, values)
    : await createStep(context, url, content, values);
  return runContentWrite(context, input, step, content);
};
