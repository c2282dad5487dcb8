import type { Handler } from '../../ports/context';
import { Rename } from '../../refactor/rename';

export const rename: Handler<'project_edit.rename'> = async (input, context) =>
  new Rename(context, input).run();
