import type { Static } from '@sinclair/typebox';
import { assetEditActions, assetQueryActions } from './assets';
import { buildActions, documentActions, editorQueryActions } from './editor';
import { gameActions } from './game';
import { installRuntimeAction } from './install-runtime';
import { layoutActions } from './layout';
import { prefabActions } from './prefabs';
import { projectSettingsActions } from './project-settings';
import { projectWorkActions } from './project-work';
import { sceneEditActions } from './scene-edit';
import { sceneQueryActions } from './scene-query';
import { jobActions, systemActions } from './system';

/** Every action of the product. */
export const ACTIONS = [
  ...systemActions,
  ...sceneQueryActions,
  ...layoutActions,
  // A tool lists its actions in this order.
  ...sceneEditActions,
  ...assetQueryActions,
  ...assetEditActions,
  ...prefabActions,
  ...projectSettingsActions,
  ...projectWorkActions,
  ...documentActions,
  ...editorQueryActions,
  installRuntimeAction,
  ...jobActions,
  ...buildActions,
  ...gameActions,
] as const;

export type ActionName = (typeof ACTIONS)[number]['name'];
export type ActionInput<Name extends ActionName> = Static<
  Extract<(typeof ACTIONS)[number], { name: Name }>['input']
>;
