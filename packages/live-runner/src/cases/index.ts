import { assetEditCases, assetQueryCases } from './assets';
import type { LiveCase } from './case';
import { gameCases } from './game';
import { mergeCases } from './merging';
import { prefabCases } from './prefabs';
import { buildCases, pictureCases, projectCases } from './project';
import { projectWorkCases } from './project-work';
import { sceneEditCases, sceneQueryCases } from './scenes';
import { systemCases } from './system';

export const CASES: LiveCase[] = [
  ...systemCases,
  ...sceneQueryCases,
  ...assetQueryCases,
  ...pictureCases,
  ...sceneEditCases,
  ...assetEditCases,
  ...prefabCases,
  ...projectWorkCases,
  ...mergeCases,
  ...projectCases,
  ...buildCases,
  ...gameCases,
];
