import { jsonReply } from '@cocos-mcp/contract';
import type { Handlers } from '../context';
import { buildHandlers } from './build';
import { documentHandlers } from './documents';
import { readLogs } from './logs';
import { requireEditor } from './require-editor';

export const editorHandlers: Handlers = {
  ...documentHandlers,
  ...buildHandlers,
  'project_query.logs': (input, { host }) => readLogs(requireEditor(host), input),
  async 'project_query.screenshot'(_, { host }) {
    const { png, ...size } = await requireEditor(host).screenshot();
    return { ...jsonReply(size), image: { data: png, mimeType: 'image/png' } };
  },
};
