// Lights, the ambient light and the sky keep two sets of values, and a scene's `useHDR` picks one.
import { type Fields, isFields, type SceneNode, type Value, valueAt } from '@cocos-mcp/project-model/tree';
import { accessorOf, type Conversion, plainField } from './accessor';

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

const AXES = ['x', 'y', 'z'];

function partsOf(saved: Value): number[] {
  return AXES.map((axis) => Number(valueAt(saved, [axis]) ?? 1));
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
function fractions(field: string): Conversion {
  return {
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

export const AMBIENT_FRACTIONS = ['skyColorHDR', 'groundAlbedoHDR', 'skyColorLDR', 'groundAlbedoLDR'].map(
  (name) => accessorOf(name, { type: 'cc.Vec3' }, fractions(`_${name}`), false),
);

/** Lumens, for a light of its own `_size` or, with none, of size 1. */
const FLUX: Conversion = {
  fields: ['_luminanceHDR'],
  alias: true,
  late: true,
  get: (fields) => Number(fields._luminanceHDR) * lumensPerNit(fields),
  set: (fields, flux) => ({ _luminanceHDR: Number(flux) / (lumensPerNit(fields) || 1) }),
};

function lumensPerNit({ _size = 1 }: Fields): number {
  return 4 * (Math.PI * Number(_size)) ** 2;
}

function fluxOfLights(flux: Conversion): Record<string, Conversion> {
  return Object.fromEntries(
    ['Point', 'Sphere', 'Spot'].map((kind) => [`cc.${kind}Light.luminousFlux`, flux]),
  );
}

export const LIGHTING_SETTERS: Record<string, Conversion> = {
  ...fluxOfLights(FLUX),
  'cc.AmbientInfo.skyLightingColor': ambientColor('_skyColorHDR'),
  'cc.AmbientInfo.groundLightingColor': ambientColor('_groundAlbedoHDR'),
  'cc.SceneGlobals.ambient': {
    ...plainField('ambient'),
    late: true,
    get: ({ ambient, _skybox }) =>
      isFields(ambient) ? { ...ambient, [IN_LDR_SCENE]: skyIsLdr(_skybox) } : ambient,
  },
  'cc.SkyboxInfo.envmap': { ...plainField('_envmapHDR'), late: true },
};

/** These take the place of the usual ones in a scene without HDR. */
export const LDR_SETTERS: Record<string, Conversion> = {
  ...fluxOfLights({ ...plainField('_luminanceLDR'), alias: true }),
  'cc.AmbientInfo.skyLightingColor': ambientColor('_skyColorLDR'),
  'cc.AmbientInfo.groundLightingColor': ambientColor('_groundAlbedoLDR'),
  'cc.AmbientInfo.skyIllum': plainField('_skyIllumLDR'),
  'cc.Light.illuminance': plainField('_illuminanceLDR'),
  'cc.Light.luminance': plainField('_luminanceLDR'),
  'cc.SkyboxInfo.envmap': { ...plainField('_envmapLDR'), late: true },
};
