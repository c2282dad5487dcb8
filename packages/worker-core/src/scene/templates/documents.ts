import type { NodeSpec } from '@cocos-mcp/contract';
import { isJsonObject, type JsonObject, newObjectId } from '@cocos-mcp/project-model';
import { engineDefaults } from '@cocos-mcp/project-model/classes';
import { canvas, type Size } from './ui';
import { CAMERA, SUN } from './world';

/** The layers DEFAULT, UI_2D and IGNORE_RAYCAST: a 2D scene has one camera for everything. */
const LAYERS_OF_A_2D_SCENE = (1 << 30) | (1 << 25) | (1 << 20);

/** Where a new scene in the editor differs from the engine's defaults. */
const GLOBALS: Record<string, JsonObject> = { ambient: { _skyIllumLDR: 0.8 }, skin: { _enabled: false } };

function element(type: string, values: JsonObject): JsonObject {
  return structuredClone({ ...engineDefaults(type), ...values });
}

/** An empty scene. `uuid` is that of its meta. */
export function newSceneElements(name: string, uuid: string): JsonObject[] {
  const globals = element('cc.SceneGlobals', {});
  const elements = [
    element('cc.SceneAsset', { _name: name, scene: { __id__: 1 } }),
    element('cc.Scene', { _name: name, _globals: { __id__: 2 }, _id: uuid }),
    globals,
  ];
  for (const [key, value] of Object.entries(globals)) {
    if (isJsonObject(value)) globals[key] = { __id__: elements.push({ ...value, ...GLOBALS[key] }) - 1 };
  }
  return elements;
}

/** A prefab that has only its root. */
export function newPrefabElements(name: string): JsonObject[] {
  return [
    element('cc.Prefab', { _name: name, data: { __id__: 1 } }),
    element('cc.Node', { _name: name, _prefab: { __id__: 2 }, _id: '' }),
    {
      __type__: 'cc.PrefabInfo',
      root: { __id__: 1 },
      asset: { __id__: 0 },
      fileId: newObjectId(),
      instance: null,
      targetOverrides: null,
    },
  ];
}

/** The top-level nodes of a new scene. */
export function sceneTemplate(kind: '2d' | '3d', designResolution: Size): NodeSpec[] {
  if (kind === '2d') {
    return [
      canvas(designResolution, { clearFlags: 'SOLID_COLOR', priority: 0, visibility: LAYERS_OF_A_2D_SCENE }),
    ];
  }
  return [
    { ...SUN, name: 'Main Light' },
    { ...CAMERA, name: 'Main Camera', position: [-10, 10, 10], rotation: [-35, -45, 0] },
  ];
}
