import type { Handler } from '../../ports/context';
import { sizeOf } from '../../size/report';

export const size: Handler<'project_query.size'> = async (input, { project }) => sizeOf(project, input);
