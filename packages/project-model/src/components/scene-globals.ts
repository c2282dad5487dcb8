// Lights, the ambient light and the sky keep two sets of values, and a scene's `useHDR` picks one.
import { type Fields, isFields, type SceneNode, type Value } from '../tree/objects';
import { valueAt } from '../tree/values';
import type { Behaviours, Ignored } from './behaviour';
import { type Conversion, converted, plainField, type TypedConversion } from './conversions';

/** Marks the ambient light of a scene without HDR. A symbol, so that it is neither compared nor saved. */
const IN_LDR_SCENE = Symbol('in an LDR scene');

function skyIsLdr(skybox: Value): boolean {
  return valueAt(skybox, ['_useHDR']) === false;
}

/** A prefab does not know its scene, and shows the HDR values. */
export function isInLdrScene(node: SceneNode): boolean {
  return node.parent ? isInLdrScene(node.parent) : skyIsLdr(valueAt(node.fields._globals, ['_skybox']));
}

export function isLdrObject(fields: Fields): boolean {
  return Reflect.get(fields, IN_LDR_SCENE) === true || skyIsLdr(fields);
}

function partsOf(saved: Value): number[] {
  return ['x', 'y', 'z'].map((axis) => Number(valueAt(saved, [axis]) ?? 1));
}

/** Saved as fractions. An HDR colour may be brighter than 1, and is shown at full brightness. */
function ambientColor(field: string): Conversion {
  return {
    fields: [field],
    get({ [field]: saved }) {
      if (isFields(saved) && 'r' in saved) return saved;
      const parts = partsOf(saved);
      const [r, g, b] = parts.map((part) => Math.round((part / Math.max(1, ...parts)) * 255));
      return { __type__: 'cc.Color', r, g, b, a: 255 };
    },
    set({ [field]: saved }, color) {
      // An older file holds bytes.
      if (isFields(saved) && 'r' in saved) return { [field]: color };
      const [x, y, z] = ['r', 'g', 'b'].map((channel) => Number(valueAt(color, [channel])) / 255);
      return { [field]: { __type__: 'cc.Vec4', x, y, z, w: valueAt(saved, ['w']) ?? 1 } };
    },
  };
}

/** The fractions themselves, for where a colour of bytes cannot say them. The engine recomputes the fourth. */
function fractions(field: string): TypedConversion {
  return {
    type: { type: 'cc.Vec3' },
    fields: [field],
    late: true,
    implied: (fields, exactly) =>
      partsOf(fields[field]).every(
        (part) => part <= 1 && (!exactly || Math.round(part * 255) / 255 === part),
      ),
    get(fields) {
      const [x, y, z] = partsOf(fields[field]);
      return { __type__: 'cc.Vec3', x, y, z };
    },
    set(fields, value) {
      const [x, y, z] = partsOf(value);
      return { [field]: { __type__: 'cc.Vec4', x, y, z, w: valueAt(fields[field], ['w']) ?? 1 } };
    },
  };
}

/** As it draws, the engine keeps the sky's exposure in the last component of its colour. */
export function withoutExposure(settings: Value): Value {
  if (!isFields(settings) || settings.__type__ !== 'cc.AmbientInfo') return settings;
  const result = { ...settings };
  for (const [key, color] of Object.entries(settings))
    if (key.startsWith('_skyColor') && isFields(color)) result[key] = { ...color, w: 0 };
  return result;
}

function sideOf(size: Value): Value {
  return isFields(size) ? size.x : undefined;
}

const CLEARS_TO_SKYBOX = 8;
const SHADOW_MAP = 1;

/** The settings of a scene that nothing in it puts to use. */
export function ignoredGlobals(scene: SceneNode): Ignored[] {
  const { _skybox: skybox, shadows } = (scene.fields._globals ?? {}) as Fields;
  const [hasSky, hasShadows] = [skybox, shadows].map((part) => valueAt(part, ['_enabled']) === true);
  if (!hasSky && !hasShadows) return [];
  const nodes = scene.subtree();
  const all = (pattern: RegExp): Fields[] =>
    nodes.flatMap(({ components }) =>
      components.filter(({ type }) => pattern.test(type)).map(({ fields }) => fields),
    );
  const noneOf = (found: Fields[], test: (fields: Fields) => unknown): boolean =>
    found.length > 0 && !found.some(test);
  // A model that cannot be read has meshes too, and so may a prefab that a script spawns.
  const mayGainMeshes = (): boolean =>
    nodes.some(
      ({ instance, components }) =>
        (instance && instance.content !== 'expanded') ||
        components.some(({ saved }) => JSON.stringify(saved).includes('"cc.Prefab"')),
    );
  const cameras = all(/^cc\.Camera$/).filter(({ _projection: isPerspective }) => isPerspective);
  const lights = all(/^cc\.(Directional|Spot)Light$/);
  const messages = [
    hasSky &&
      !valueAt(skybox, ['_envLightingType']) &&
      noneOf(cameras, ({ _clearFlags }) => Number(_clearFlags) & CLEARS_TO_SKYBOX) &&
      "The skybox is on, and no camera shows it. Set a Camera's clearFlags to SKYBOX.",
    hasShadows &&
      valueAt(shadows, ['_type']) === SHADOW_MAP &&
      noneOf(lights, ({ _shadowEnabled }) => _shadowEnabled !== false) &&
      "Shadows are on, and no light casts them. Set a light's shadowEnabled.",
    hasShadows &&
      noneOf(all(/^cc\.\w*MeshRenderer$/), ({ _shadowCastingMode }) => _shadowCastingMode) &&
      !mayGainMeshes() &&
      "Shadows are on, and no mesh in the scene casts one. Set a MeshRenderer's shadowCastingMode to ON.",
  ];
  return messages.flatMap((message) => (message ? { field: '_globals', message } : []));
}

export const sceneGlobals: Behaviours = {
  'cc.SceneGlobals': {
    setters: {
      ambient: {
        ...plainField('ambient'),
        late: true,
        get: ({ ambient, _skybox }) =>
          isFields(ambient) ? { ...ambient, [IN_LDR_SCENE]: skyIsLdr(_skybox) } : ambient,
      },
    },
  },
  'cc.AmbientInfo': {
    setters: {
      skyLightingColor: ambientColor('_skyColorHDR'),
      groundLightingColor: ambientColor('_groundAlbedoHDR'),
    },
    ldrSetters: {
      skyLightingColor: ambientColor('_skyColorLDR'),
      groundLightingColor: ambientColor('_groundAlbedoLDR'),
      skyIllum: plainField('_skyIllumLDR'),
    },
    properties: Object.fromEntries(
      ['skyColorHDR', 'groundAlbedoHDR', 'skyColorLDR', 'groundAlbedoLDR'].map((name) => [
        name,
        fractions(`_${name}`),
      ]),
    ),
  },
  'cc.FogInfo': {
    switches: [
      { toggle: 'enabled', on: true },
      { properties: ['fogDensity'], toggle: 'type', on: ['EXP', 'EXP_SQUARED'] },
      { properties: ['fogEnd'], toggle: 'type', on: ['LINEAR'] },
      { properties: ['fogTop', 'fogRange'], toggle: 'type', on: ['LAYERED'] },
    ],
  },
  'cc.ShadowsInfo': {
    switches: [
      { toggle: 'enabled', on: true },
      { properties: ['planeDirection', 'planeHeight', 'planeBias'], toggle: 'type', on: ['Planar'] },
      { properties: ['shadowMapSize', 'maxReceived'], toggle: 'type', on: ['ShadowMap'] },
    ],
    setters: { shadowMapSize: converted('_size', sideOf, (x) => ({ __type__: 'cc.Vec2', x, y: x })) },
  },
  'cc.SkyboxInfo': {
    setters: { envmap: { ...plainField('_envmapHDR'), late: true } },
    ldrSetters: { envmap: { ...plainField('_envmapLDR'), late: true } },
  },
};
