import { storedModules } from '@cocos-mcp/project-model/settings';
import type { Handler } from '../../ports/context';
import { revisionsOf, storedOf, viewOf } from '../../settings/view';

export const showSettings: Handler<'project_query.settings'> = async (_input, { project }) => {
  const stored = storedOf(project);
  return {
    revisions: revisionsOf(stored),
    ...viewOf(stored),
    modules: storedModules(stored.engine) ?? 'default',
  };
};
