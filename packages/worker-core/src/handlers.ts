import type { Handlers } from './context';
import { sceneEditHandlers } from './scene/edit-handlers';
import { sceneQueryHandlers } from './scene/query-handlers';

/** Every action that a Worker serves. */
export const HANDLERS: Handlers = {
  ...sceneQueryHandlers,
  ...sceneEditHandlers,
};
