import type { Static } from '@sinclair/typebox';
import { assetEdit } from './asset_edit';
import { assetQuery } from './asset_query';
import { buildControl } from './build_control';
import { gameControl } from './game_control';
import { gameQuery } from './game_query';
import { prefabEdit } from './prefab_edit';
import { projectEdit } from './project_edit';
import { projectQuery } from './project_query';
import { sceneControl } from './scene_control';
import { sceneEdit } from './scene_edit';
import { sceneQuery } from './scene_query';
import { systemControl } from './system_control';

/** Every action of the product. A tool lists its own in the order of its file. */
export const ACTIONS = [
  ...systemControl,
  ...sceneQuery,
  ...sceneEdit,
  ...sceneControl,
  ...prefabEdit,
  ...assetQuery,
  ...assetEdit,
  ...projectQuery,
  ...projectEdit,
  ...buildControl,
  ...gameQuery,
  ...gameControl,
] as const;

export type ActionName = (typeof ACTIONS)[number]['name'];
type Declared<Name extends ActionName> = Extract<(typeof ACTIONS)[number], { name: Name }>;
export type ActionInput<Name extends ActionName> = Static<Declared<Name>['input']>;
export type ActionOutput<Name extends ActionName> = Static<Declared<Name>['output']>;
