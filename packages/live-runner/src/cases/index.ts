import { assetEditCases, assetQueryCases } from './assets';
import type { LiveCase } from './case';
import { gameCases } from './game';
import { prefabCases } from './prefabs';
import { buildCases, projectCases, seeingCases } from './project';
import { projectWorkCases } from './project-work';
import { sceneEditCases, sceneQueryCases } from './scenes';
import { systemCases } from './system';

export const CASES: LiveCase[] = [
  ...systemCases,
  ...sceneQueryCases,
  ...assetQueryCases,
  ...seeingCases,
  ...sceneEditCases,
  ...assetEditCases,
  ...prefabCases,
  ...projectWorkCases,
  ...projectCases,
  ...buildCases,
  ...gameCases,
];
