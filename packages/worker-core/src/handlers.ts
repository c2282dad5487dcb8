import { assetHandlers } from './assets/handlers';
import type { Handlers } from './context';
import { editorHandlers } from './editor/handlers';
import { prefabHandlers } from './prefabs/handlers';
import { projectWorkHandlers } from './project-work/handlers';
import { installRuntime } from './runtime/install';
import { sceneEditHandlers } from './scene/edit-handlers';
import { sceneQueryHandlers } from './scene/query-handlers';
import { readLayout } from './tools/scene_query/layout';
import { takePicture } from './tools/scene_query/picture';

/** Every action that a Worker serves. */
export const HANDLERS: Handlers = {
  ...sceneQueryHandlers,
  'scene_query.layout': readLayout,
  'scene_query.picture': takePicture,
  ...sceneEditHandlers,
  ...assetHandlers,
  ...prefabHandlers,
  ...projectWorkHandlers,
  ...editorHandlers,
  'project_edit.install_runtime': installRuntime,
};
