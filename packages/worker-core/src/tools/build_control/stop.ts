import { type Handler, requireRunner } from '../../ports/context';

export const stop: Handler<'build_control.stop'> = async (_, context) => ({
  stopped: await requireRunner(context).stop(),
});
