import type { Handler } from '../../ports/context';
import { requireEditor } from '../../ports/host';

export const screenshot: Handler<'project_query.screenshot'> = async (_, { host }) => {
  const { png, ...size } = await requireEditor(host).screenshot();
  return { ...size, image: { data: png, mimeType: 'image/png' } };
};
