import { builtinAsset, builtinAssets, newMeta } from '@cocos-mcp/project-model/assets';
import type { Asset as Builtin, Meta } from '@cocos-mcp/project-model/kinds';
import type { Bag } from '../bag';
import { classes } from '../scene/classes';
import { addComponent } from '../scene/document';
import { prefabText } from '../scene/instances';
import { createNode } from '../scene/load';
import { attach, type LiveNode, vec3 } from '../scene/objects';
import { serializeTree } from '../scene/serialize';
import { setEuler } from '../scene/transform';

export const SCENE_TEMPLATE = 'db://internal/default_file_content/scene/default.scene';
export const CANVAS_TEMPLATE = 'db://internal/default_prefab/ui/Canvas.prefab';

const UI_2D = 1 << 25;
const UI_3D = 1 << 23;
const ALL_EDGES = 45;

function node(name: string, components: Record<string, Bag>, children: LiveNode[] = []): LiveNode {
  const result = createNode(name);
  if ('cc.UITransform' in components) result._layer = UI_2D;
  for (const [id, fields] of Object.entries(components)) Object.assign(addComponent(result, id), fields);
  for (const child of children) attach(child, result);
  return result;
}

function canvas(): LiveNode {
  const lens = { _projection: 0, _priority: 1 << 30, _far: 2000, _clearFlags: 6, _visibility: UI_2D | UI_3D };
  const camera = Object.assign(node('Camera', { 'cc.Camera': lens }), { _lpos: vec3(0, 0, 1000) });
  const components = {
    'cc.UITransform': {},
    'cc.Canvas': { _cameraComponent: camera._components[0] },
    'cc.Widget': { _alignFlags: ALL_EDGES },
  };
  return node('Canvas', components, [camera]);
}

function sceneText(children: LiveNode[]): string {
  const root = Object.assign(node('scene', {}, children), classes.create('cc.Scene'), {
    _children: children,
  });
  const asset = {
    __type__: 'cc.SceneAsset',
    _name: '',
    _objFlags: 0,
    __editorExtras__: {},
    _native: '',
    scene: root,
  };
  return serializeTree({ asset, root }, true);
}

function defaultScene(): string {
  const camera = Object.assign(node('Main Camera', { 'cc.Camera': {} }), { _lpos: vec3(-10, 10, 10) });
  setEuler(camera, vec3(-35, -45, 0));
  return sceneText([node('Main Light', { 'cc.DirectionalLight': {} }), camera]);
}

/** The few built-in files whose content is modelled. */
const CONTENT: Record<string, (() => string) | undefined> = {
  [SCENE_TEMPLATE]: defaultScene,
  'db://internal/default_file_content/scene/scene-2d.scene': () => sceneText([canvas()]),
  [CANVAS_TEMPLATE]: () => prefabText(canvas()),
  'db://internal/default_prefab/ui/Label.prefab': () =>
    prefabText(node('Label', { 'cc.UITransform': {}, 'cc.Label': {} })),
};

export function internalText(url: string): string | undefined {
  return CONTENT[url]?.();
}

export function internalUuid(url: string): string {
  return builtinAsset(url)?.uuid ?? '';
}

function metaOf({ uuid, url, importer, userData, subAssets }: Builtin): Meta {
  const subMetas = subAssets.map((sub) => {
    const id = sub.uuid.slice(uuid.length + 1);
    return [id, { ...metaOf(sub), id, name: sub.url.slice(url.length + 1) }];
  });
  return { ...newMeta(importer, '', uuid), userData, subMetas: Object.fromEntries(subMetas) };
}

export function internalAssets(): { url: string; meta: Meta }[] {
  return builtinAssets().map((asset) => ({ url: asset.url, meta: metaOf(asset) }));
}
