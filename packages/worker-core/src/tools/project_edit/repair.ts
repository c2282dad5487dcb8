import type { Handler } from '../../ports/context';
import { Repair } from '../../repair/fixes';

export const repair: Handler<'project_edit.repair'> = (input, context) => new Repair(context, input).run();
