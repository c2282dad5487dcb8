import { posix } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { extensionOf, pictureSize } from '@cocos-mcp/project-model/kinds';
import { locate, revisionOfEntry } from '../../assets/entries';
import { IMAGE_TYPES, plainText, readBytes } from '../../assets/text-files';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';

const MAX_IMAGE_BYTES = 3 * 1024 * 1024;
/** Text pages break after a line, or after this many characters of a very long one. */
const PIECE = /[^\n]{1,2000}\n?|\n/gu;

export const readAsset: Handler<'asset_query.read'> = async (input, context) => {
  const { entry, url } = locate(context.project, input.asset);
  if (!entry || entry.isFolder) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${url} is ${entry ? 'a folder' : 'built in, and has no file in the project'}.`,
      'Use asset_query find or info.',
    );
  }
  const bytes = readBytes(context.project, entry);
  const revision = await revisionOfEntry(context, entry);
  if (IMAGE_TYPES.has(extensionOf(entry.url)) && bytes.length > 0) {
    if (bytes.length > MAX_IMAGE_BYTES)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `${posix.basename(entry.url)} is over the limit of 3 MiB for an image in a reply.`,
      );
    // Art tools save one format under the extension of another, and a model's API rejects a wrong type.
    const mimeType = IMAGE_TYPES.get(`.${pictureSize(bytes, entry.url).type}`);
    if (!mimeType)
      throw new Refusal(
        'UNREADABLE_FILE',
        `${entry.url} is no PNG, JPEG or WebP, so a reply cannot hold it.`,
      );
    return { revision, image: { data: bytes.toString('base64'), mimeType } };
  }
  const { entries, cursor } = pageOf(
    plainText(bytes, entry.url).match(PIECE) ?? [],
    input.cursor,
    (piece) => piece,
    revision,
  );
  return { revision, text: entries.join(''), cursor };
};
