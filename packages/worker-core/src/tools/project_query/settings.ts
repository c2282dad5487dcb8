import { attempt, ModelError } from '@cocos-mcp/project-model';
import { storedModules } from '@cocos-mcp/project-model/settings';
import type { Handler } from '../../ports/context';
import { revisionsOf, storedOf, viewOf } from '../../settings/view';

export const showSettings: Handler<'project_query.settings'> = async (_input, { project }) => {
  const stored = storedOf(project);
  const builder = attempt(() => project.settings.stored('builder'));
  return {
    revisions: revisionsOf(stored),
    ...viewOf(stored),
    modules: storedModules(stored.engine) ?? 'default',
    unreadable:
      builder instanceof ModelError
        ? `bundleConfigs and texturePresets are unknown: ${builder.message}`
        : undefined,
  };
};
