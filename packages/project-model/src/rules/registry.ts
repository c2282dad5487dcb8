import type { Problem } from '../problem';
import { assetFiles } from './asset-files';
import { brokenHandlers } from './broken-handlers';
import { coveredControls } from './covered-controls';
import { danglingLinks } from './dangling-links';
import { hiddenUi } from './hidden-ui';
import { fileIds, malformedInstances } from './malformed-prefabs';
import { missingFrames } from './missing-frames';
import { missingScripts } from './missing-scripts';
import { overrideTypes, referenceTypes } from './reference-types';
import { repeatedClasses } from './repeated-classes';
import { staleOverrides } from './stale-overrides';
import { strayColliders } from './stray-colliders';
import { unseenMeshes } from './unseen-meshes';

// Every rule, by what it is given. Problems at one place are listed in this order.

export const PROJECT_RULES = [assetFiles];
export const FILE_RULES = [danglingLinks, referenceTypes, missingScripts];
export const DOCUMENT_RULES = [overrideTypes, malformedInstances, fileIds, staleOverrides, brokenHandlers];
export const VISIBILITY_RULES = [hiddenUi, missingFrames];
export const INPUT_RULES = [coveredControls];
export const SPACE_RULES = [unseenMeshes, strayColliders];
export const SCRIPT_RULES = [repeatedClasses];

/** What these rules can report. A reply that lacks one of their kinds does not compile. */
export type ProblemOf<Rules extends ((input: never) => Problem[])[]> = ReturnType<Rules[number]>[number];

export function runRules<Input, Rules extends ((input: Input) => Problem[])[]>(
  rules: Rules,
  input: Input,
): ProblemOf<Rules>[] {
  return rules.flatMap((rule) => rule(input));
}
