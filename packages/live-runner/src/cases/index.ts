import { assetEditCases, assetQueryCases } from './assets';
import type { LiveCase } from './case';
import { gameCases } from './game';
import { buildCases, projectCases, seeingCases } from './project';
import { sceneEditCases, sceneQueryCases } from './scenes';
import { systemCases } from './system';

export const CASES: LiveCase[] = [
  ...systemCases,
  ...sceneQueryCases,
  ...assetQueryCases,
  ...seeingCases,
  ...sceneEditCases,
  ...assetEditCases,
  ...projectCases,
  ...buildCases,
  ...gameCases,
];
