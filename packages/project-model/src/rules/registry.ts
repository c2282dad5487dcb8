import type { Problem } from '../problem';
import { assetFiles } from './asset-files';
import { brokenAssets } from './broken-assets';
import { brokenHandlers } from './broken-handlers';
import { bundleFolders } from './bundle-folders';
import { chosenNames } from './chosen-names';
import { clipTargets } from './clip-targets';
import { coveredControls } from './covered-controls';
import { danglingLinks } from './dangling-links';
import { componentModules, importedModules } from './engine-modules';
import { findPaths } from './find-paths';
import { hiddenUi } from './hidden-ui';
import { ignoredValues } from './ignored-values';
import { importCycles } from './import-cycles';
import { linkClasses } from './link-classes';
import { loadNames } from './load-names';
import { fileIds, malformedInstances } from './malformed-prefabs';
import { materials } from './materials';
import { missingFrames } from './missing-frames';
import { missingMembers } from './missing-members';
import { missingScripts } from './missing-scripts';
import { nodeComponents } from './node-components';
import { overrideTypes, referenceTypes } from './reference-types';
import { repeatedClasses } from './repeated-classes';
import { scenesInHandlers, scenesInScripts } from './scene-names';
import { scriptImports } from './script-imports';
import { scriptValues } from './script-values';
import { secondComponents } from './second-components';
import { settingsFiles } from './settings-files';
import { staleOverrides } from './stale-overrides';
import { strayColliders } from './stray-colliders';
import { treeLinks } from './tree-links';
import { undeclaredNames } from './undeclared-names';
import { unmetNeeds } from './unmet-needs';
import { unreachableControls } from './unreachable-controls';
import { unreadableText } from './unreadable-text';
import { unsafeUi } from './unsafe-ui';
import { unseenMeshes } from './unseen-meshes';
import { unusableUi } from './unusable-ui';

// Every rule, by what it is given. Problems at one place are listed in this order.

export const PROJECT_RULES = [assetFiles, settingsFiles];
export const ASSET_RULES = [brokenAssets, bundleFolders];
export const FILE_RULES = [danglingLinks, referenceTypes, linkClasses, missingScripts, materials];
export const DOCUMENT_RULES = [
  overrideTypes,
  treeLinks,
  malformedInstances,
  fileIds,
  staleOverrides,
  brokenHandlers,
  componentModules,
  nodeComponents,
  scriptValues,
  unmetNeeds,
  scenesInHandlers,
  clipTargets,
  chosenNames,
  ignoredValues,
];
/** These lay a document out, so a write of it runs only those below, on what it touches. */
export const LAID_OUT_RULES = [unusableUi];
export const VISIBILITY_RULES = [hiddenUi, missingFrames];
export const USABILITY_RULES = [unreachableControls, unreadableText, unsafeUi];
export const INPUT_RULES = [coveredControls];
export const SPACE_RULES = [unseenMeshes, strayColliders];
export const SCRIPT_RULES = [
  scriptImports,
  undeclaredNames,
  missingMembers,
  importCycles,
  repeatedClasses,
  secondComponents,
  importedModules,
  loadNames,
  scenesInScripts,
  findPaths,
];

/** What these rules can report. A reply that lacks one of their kinds does not compile. */
export type ProblemOf<Rules extends ((input: never) => Problem[])[]> = ReturnType<Rules[number]>[number];

/** What `check` can report. */
export type CheckProblem = Problem<
  ProblemOf<
    | typeof PROJECT_RULES
    | typeof ASSET_RULES
    | typeof FILE_RULES
    | typeof DOCUMENT_RULES
    | typeof LAID_OUT_RULES
    | typeof SCRIPT_RULES
  >['kind']
>;

export function runRules<Input, Rules extends ((input: Input) => Problem[])[]>(
  rules: Rules,
  input: Input,
): ProblemOf<Rules>[] {
  return rules.flatMap((rule) => rule(input));
}
