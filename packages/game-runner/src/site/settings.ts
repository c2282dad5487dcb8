import { Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import { type Asset, isScene } from '@cocos-mcp/project-model/kinds';
import { type DesignResolution, gravityOf } from '@cocos-mcp/project-model/settings';
import { newestWebBuild } from '../engine/find';
import type { WebBuild } from '../engine/web-build';

/** The engine's `ResolutionPolicy`, by whether the width and the height are fitted. */
function policyOf({ fitWidth, fitHeight }: DesignResolution): number {
  const [noBorder, showAll, fixedHeight, fixedWidth] = [1, 2, 3, 4];
  if (fitWidth) return fitHeight ? showAll : fixedWidth;
  return fitHeight ? fixedHeight : noBorder;
}

/** What Creator gives a project that has not changed them. */
const PHYSICS = {
  allowSleep: true,
  sleepThreshold: 0.1,
  autoSimulation: true,
  fixedTimeStep: 0.0166667,
  maxSubSteps: 1,
};

/** The one that the person last built with, or that a build starts with. */
export function knownStartScene(
  project: Project,
  engine: WebBuild | undefined = newestWebBuild(project),
): Asset | undefined {
  const chosen = project.settings.startScene();
  const scenes = project.assets.all().filter(isScene);
  return (
    scenes.find(({ uuid }) => uuid === chosen) ??
    scenes.find(({ url }) => url === jsonAt(engine?.settings, 'launch', 'launchScene'))
  );
}

export function startScene(project: Project, engine: WebBuild): Asset {
  const scene =
    knownStartScene(project, engine) ??
    project.assets.all().find((asset) => isScene(asset) && asset.origin === 'project');
  if (!scene) throw new Refusal('ASSET_NOT_FOUND', 'The project has no scene.', 'scene_control create');
  return scene;
}

/** The engine's `settings.json`: the project's own choices, and the build's where they belong to its engine. */
export function engineSettings(
  project: Project,
  engine: WebBuild,
  bundles: string[],
  plugins: string[],
): JsonObject {
  const { settings: built } = engine;
  const stored = project.settings.stored('project');
  const design = project.settings.designResolution();
  const physics = isJsonObject(stored.physics) ? stored.physics : {};
  const section = (name: string): JsonObject => (isJsonObject(built[name]) ? built[name] : {});
  const internalVersion = jsonAt(built, 'assets', 'bundleVers', 'internal');
  return {
    CocosEngine: built.CocosEngine,
    engine: {
      ...section('engine'),
      customLayers: listOf(stored.layer).map((layer) => ({
        name: jsonAt(layer, 'name'),
        bit: Math.log2(Number(jsonAt(layer, 'value'))),
      })),
      sortingLayers: listOf(jsonAt(stored, 'sorting-layer', 'layers')),
      macros: project.settings.stored('engine').macroConfig ?? {},
    },
    assets: {
      server: '',
      // For an asset that a script loads by its uuid alone.
      importBase: 'assets/main/import',
      nativeBase: 'assets/main/native',
      projectBundles: ['internal', ...bundles],
      preloadBundles: bundles
        .filter((name) => name === 'resources' || name === 'main')
        .map((bundle) => ({ bundle })),
      bundleVers: { internal: internalVersion },
      preloadAssets: [],
    },
    plugins: { jsList: plugins },
    scripting: built.scripting,
    screen: {
      exactFitScreen: true,
      designResolution: { width: design.width, height: design.height, policy: policyOf(design) },
    },
    rendering: built.rendering,
    physics: {
      physicsEngine: section('physics').physicsEngine,
      defaultMaterial: section('physics').defaultMaterial,
      ...PHYSICS,
      ...physics,
      gravity: gravityOf(stored),
    },
    splashScreen: { totalTime: 0 },
  };
}
