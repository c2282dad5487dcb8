import type { Handler } from '../../ports/context';
import { requireEditor } from '../../ports/host';

export const cancel: Handler<'build_control.cancel'> = async (_, { host }) => ({
  cancelled: await requireEditor(host).builder.cancel(),
});
