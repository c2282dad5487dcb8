import { assetHandlers } from './assets/handlers';
import type { Handlers } from './context';
import { editorHandlers } from './editor/handlers';
import { prefabHandlers } from './prefabs/handlers';
import { projectWorkHandlers } from './project-work/handlers';
import { installRuntime } from './runtime/install';
import { sceneEditHandlers } from './scene/edit-handlers';
import { sceneQueryHandlers } from './scene/query-handlers';
import { seeingHandlers } from './seeing/handlers';

/** Every action that a Worker serves. */
export const HANDLERS: Handlers = {
  ...sceneQueryHandlers,
  ...seeingHandlers,
  ...sceneEditHandlers,
  ...assetHandlers,
  ...prefabHandlers,
  ...projectWorkHandlers,
  ...editorHandlers,
  'project_edit.install_runtime': installRuntime,
};
