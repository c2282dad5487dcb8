import { v5 as uuidOfName } from 'uuid';
import { linkTo } from '../documents/document';
import type { Json, JsonObject } from '../json';
import type { Triple } from '../space/box';
import { eulerOfQuaternion } from '../space/rotation';
import { objectIdOfUuid } from '../uuid';
import { type Hierarchy, isSkinned, type PrefabNode } from './hierarchy';
import type { Model } from './model';

const FILE_ID_NAMESPACE = '8fa06a75-f07a-44d4-82cf-d08c3c986599';
const DEFAULT_LAYER = 1 << 30;
const OBJECT = { _name: '', _objFlags: 0, __editorExtras__: {} };
const BAKE_SETTINGS = {
  __type__: 'cc.ModelBakeSettings',
  texture: null,
  uvParam: { __type__: 'cc.Vec4', x: 0, y: 0, z: 0, w: 0 },
  _bakeable: false,
  _castShadow: false,
  _receiveShadow: false,
  _recieveShadow: false,
  _lightmapSize: 64,
  _useLightProbe: false,
  _bakeToLightProbe: true,
  _reflectionProbeType: 0,
  _bakeToReflectionProbe: true,
};
const RENDERER = {
  _shadowCastingMode: 0,
  _shadowReceivingMode: 1,
  _shadowBias: 0,
  _shadowNormalBias: 0,
  _reflectionProbeId: -1,
  _reflectionProbeBlendId: -1,
  _reflectionProbeBlendWeight: 0,
  _enabledGlobalStandardSkinObject: false,
  _enableMorph: true,
};

/** The uuids of what the prefab refers to, by their place in the model. */
export interface PrefabAssets {
  meshes: Json[];
  skeletons: Json[];
  materials: Json[];
  clips: string[];
  /** Without this the animation component starts with no clips. */
  mountsClips: boolean;
}

function link(uuid: Json | undefined, type: string): Json {
  return typeof uuid === 'string' ? { __uuid__: uuid, __expectedType__: type } : null;
}

export function vector([x, y, z]: Triple): JsonObject {
  return { __type__: 'cc.Vec3', x, y, z };
}

function fileIdOf(path: string): string {
  return objectIdOfUuid(uuidOfName(Buffer.from(path), FILE_ID_NAMESPACE));
}

/** The prefab that Creator's import leaves in `library/`. */
export function prefabElements(model: Model, hierarchy: Hierarchy, assets: PrefabAssets): JsonObject[] {
  const elements: JsonObject[] = [
    {
      __type__: 'cc.Prefab',
      ...OBJECT,
      _native: '',
      data: linkTo(1),
      optimizationPolicy: 0,
      persistent: false,
    },
  ];
  const add = (element: JsonObject): JsonObject => linkTo(elements.push(element) - 1);
  const links = new Map<PrefabNode | undefined, JsonObject>();

  const renderer = ({ source }: PrefabNode): JsonObject[] => {
    const { mesh = -1, skin } = source ?? {};
    const materials = model.meshes[mesh]?.materials;
    if (!materials) return [];
    return [
      {
        __type__: skin === undefined ? 'cc.MeshRenderer' : 'cc.SkinnedMeshRenderer',
        _materials: materials.map((material = -1) => link(assets.materials[material], 'cc.Material')),
        _visFlags: 0,
        bakeSettings: add(BAKE_SETTINGS),
        _mesh: link(assets.meshes[mesh], 'cc.Mesh'),
        ...RENDERER,
        ...(skin !== undefined && {
          _skeleton: link(assets.skeletons[skin], 'cc.Skeleton'),
          _skinningRoot: linkTo(1),
        }),
      },
    ];
  };

  const animation = (): JsonObject[] => {
    const _clips = assets.mountsClips ? assets.clips.map((clip) => link(clip, 'cc.AnimationClip')) : [];
    const fields = { playOnLoad: false, _clips, _defaultClip: _clips[0] ?? null };
    if (!isSkinned(hierarchy))
      return assets.clips.length > 0 ? [{ __type__: 'cc.Animation', ...fields }] : [];
    const _sockets = hierarchy.sockets.map(({ path, target }) =>
      add({ __type__: 'cc.SkeletalAnimation.Socket', path, target: links.get(target) }),
    );
    return [{ __type__: 'cc.SkeletalAnimation', ...fields, _useBakedAnimation: true, _sockets }];
  };

  /** `path` joins, from the root down, each name and its place among its siblings. */
  const addNode = (node: PrefabNode, path: string): JsonObject => {
    const element: JsonObject = { __type__: 'cc.Node', ...OBJECT, _name: node.name };
    const self = add(element);
    links.set(node, self);
    const [x, y, z, w] = node.rotation;
    const _lrot = { __type__: 'cc.Quat', x, y, z, w };
    Object.assign(element, {
      _parent: links.get(node.parent) ?? null,
      _children: node.children.map((child, place) => addNode(child, `${path}/${child.name}${place}`)),
      _active: true,
      _components: [...renderer(node), ...(node.parent ? [] : animation())].map(
        ({ __type__, ...fields }, place) => {
          const __prefab = add({ __type__: 'cc.CompPrefabInfo', fileId: fileIdOf(`${path}/comp${place}`) });
          return add({ __type__, ...OBJECT, node: self, _enabled: true, __prefab, ...fields, _id: '' });
        },
      ),
      _prefab: add({
        __type__: 'cc.PrefabInfo',
        root: linkTo(1),
        asset: linkTo(0),
        fileId: fileIdOf(path),
        instance: null,
        targetOverrides: null,
        nestedPrefabInstanceRoots: null,
      }),
      _lpos: vector(node.position),
      _lrot,
      _lscale: vector(node.scale),
      _mobility: 0,
      _layer: DEFAULT_LAYER,
      _euler: eulerOfQuaternion(_lrot),
      _id: '',
    });
    return self;
  };

  addNode(hierarchy.root, `${hierarchy.root.name}0`);
  return elements;
}
