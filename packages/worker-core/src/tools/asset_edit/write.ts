import { Refusal } from '@cocos-mcp/contract';
import { isCode } from '@cocos-mcp/project-model/kinds';
import { replaceStep } from '../../assets/content-steps';
import { ownEntry, refuseDocument } from '../../assets/entries';
import { inFormOf, readBytes } from '../../assets/text-files';
import type { Handler } from '../../ports/context';
import { runContentWrite } from '../../scripts/write-content';

export const writeAsset: Handler<'asset_edit.write'> = async (input, context) => {
  const entry = ownEntry(context.project, input.asset);
  refuseDocument(entry.url);
  const previous = entry.isFolder ? '' : readBytes(context.project, entry).toString();
  // A script that was saved as UTF-16 has zero bytes too, and a rewrite mends it.
  if (previous.includes('\0') && !isCode(entry.url)) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${entry.url} is binary or UTF-16, and write replaces text.`,
      'asset_edit import replaces any file.',
    );
  }
  const content = Buffer.from(inFormOf(previous, input.content));
  return runContentWrite(context, input, await replaceStep(context, entry, content), content);
};
