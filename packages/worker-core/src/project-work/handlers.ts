import type { Handlers } from '../context';
import { bulk } from './bulk';
import { check } from './check';
import { diff } from './diff';
import { repair } from './repair';

export const projectWorkHandlers: Handlers = {
  'scene_query.diff': diff,
  'scene_edit.bulk': bulk,
  'project_query.check': check,
  'project_edit.repair': repair,
};
