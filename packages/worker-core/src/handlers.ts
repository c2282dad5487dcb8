import type { Handlers } from './context';

/** Every action that a Worker serves. */
export const HANDLERS: Handlers = {
  // Scenes and prefabs
};
