// What the software painter takes from a material and from the scene's light.
import { type Json, jsonAt, nonEmptyText, type Project } from '@cocos-mcp/project-model';
import { activeComponents, imageOf, type Material, type Solids } from '@cocos-mcp/project-model/drawing';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { UiLayout } from '@cocos-mcp/project-model/layout';
import { forwardOf, type Pair, type Triple } from '@cocos-mcp/project-model/space';
import { type Fields, type Value, valueAt } from '@cocos-mcp/project-model/tree';
import { vec3 } from 'gl-matrix';
import type { ImageUse } from './images';
import { frameImage } from './sprites';

/** Colours are linear, and from 0 to 1. */
export interface Look {
  color: number[];
  /** The scale and the offset of its UVs. */
  tiling: number[];
  image?: ImageUse;
  /** The uuid of its texture, whether or not that has an image. */
  texture?: string;
  repeats: boolean;
  cutoff: number;
  /** An effect whose light is not known gets enough shade to show its shape. */
  lighting?: 'scene' | 'studio';
  isToneMapped: boolean;
  usesVertexColors: boolean;
}

export interface Light {
  /** Towards the sun. */
  direction: Triple;
  sun: Triple;
  sky: Triple;
  ground: Triple;
  isToneMapped: boolean;
}

const MAP_DEFINES = ['USE_ALBEDO_MAP', 'USE_TEXTURE', 'USE_BASE_COLOR_MAP'];
const MAX_TEXTURE_SIDE = 1024;
/** Of a camera with the default aperture, shutter and ISO. */
const EXPOSURE = 1 / 38_400;
/** For a prefab, as the engine painter lights one. */
const DAYLIGHT: Light = {
  direction: [0.22, 0.77, 0.6],
  sun: [0.54, 0.54, 0.54],
  sky: [0.1, 0.26, 0.42],
  ground: [0.1, 0.1, 0.1],
  isToneMapped: true,
};

export const STUDIO: Light = {
  ...DAYLIGHT,
  sun: [0.45, 0.45, 0.45],
  sky: [0.65, 0.65, 0.65],
  ground: [0.3, 0.3, 0.3],
};

/** A saved Color or vector, or an effect's default. */
function numbersOf(value: Json | Value, fallback: number[]): number[] {
  const members = value as Record<string, number> | undefined;
  if (typeof value === 'number') return fallback.map(() => value);
  return fallback.map(
    (other, place) =>
      members?.[place] ??
      members?.['xyzw'.charAt(place)] ??
      (members?.['rgba'.charAt(place)] ?? 255 * other) / 255,
  );
}

function linear(color: Json | Value): number[] {
  return numbersOf(color, [1, 1, 1, 1]).map((share, channel) => (channel < 3 ? share * share : share));
}

function reduced(frameSize: Pair): ReturnType<ImageUse['partOf']> {
  return {
    crop: [0, 0, ...frameSize],
    size: frameSize.map((side) => Math.min(side, MAX_TEXTURE_SIDE)) as Pair,
  };
}

/** `frame` is a SpriteRenderer's. A project's own effect is taken to name its colour and texture as the built-in ones do. */
export function lookOf(project: Project, { main, effect, passes }: Material, frame?: Asset): Look {
  const { properties = {}, defines = {} } = main ?? {};
  const isLit = passes.some(({ phase }) => phase === 'forward-add');
  const named = (pattern: RegExp): Json | undefined =>
    Object.entries(properties).find(([name]) => pattern.test(name))?.[1];
  const color = linear(properties.mainColor ?? named(/^(albedo|(base|diffuse)?color\d?)$/i));
  // Beside a colour, the texture of a project's effect is often a mask.
  const hasMap = effect?.path
    ? main?.blend || color.every((share) => share === 1)
    : MAP_DEFINES.some((name) => defines[name]) || /particle|sprite/.test(effect?.url ?? '');
  const uuid = hasMap
    ? jsonAt(properties.mainTexture ?? named(/^(main|albedo|base|diffuse).*(map|tex|texture)$/i), '__uuid__')
    : undefined;
  const texture = project.assets.byUuid(String(uuid));
  const image = imageOf(project, texture);
  // Metal reflects what it does not scatter, and only some of that reaches the camera.
  const matt = defines.USE_PBR_MAP ? 1 : 1 - 0.6 * (Number(properties.metallic) || 0);
  const scale = numbersOf(properties.albedoScale ?? properties.colorScale, [1, 1, 1]);
  return {
    color: color.map((share, channel) => (channel < 3 ? share * Number(scale[channel]) * matt : share)),
    tiling: numbersOf(properties.tilingOffset, [1, 1, 0, 0]),
    image: frame ? frameImage(frame, reduced) : image && { uuids: [image.uuid], partOf: reduced },
    texture: frame ? frame.uuid : nonEmptyText(uuid),
    repeats: !frame && texture?.userData.wrapModeS !== 'clamp-to-edge',
    cutoff: defines.USE_ALPHA_TEST ? Number(properties.alphaThreshold ?? 0.5) : 0,
    lighting: isLit ? 'scene' : effect?.path ? 'studio' : undefined,
    isToneMapped: isLit || Boolean(effect?.url.endsWith('builtin-unlit.effect')),
    usesVertexColors: Boolean(defines.USE_VERTEX_COLOR),
  };
}

/** The sun and the ambient light. Lamps are left out. */
export function lightOf(solids: Solids, layout: UiLayout, globals: Value): Light {
  if (!globals) return DAYLIGHT;
  const isToneMapped = valueAt(globals, ['_skybox', '_useHDR']) !== false;
  const [range, exposure] = isToneMapped ? ['HDR', EXPOSURE] : ['LDR', 1];
  const ambient = (valueAt(globals, ['ambient']) ?? {}) as Fields;
  const scaled = (color: number[], by: number): Triple =>
    vec3.scale([0, 0, 0], color as Triple, by * exposure || 0) as Triple;
  const [sky, ground] = ['_skyColor', '_groundAlbedo'].map((name) =>
    scaled(numbersOf(ambient[name + range], [0, 0, 0]), Number(ambient[`_skyIllum${range}`])),
  ) as [Triple, Triple];
  const sun = activeComponents(solids, layout, 'cc.DirectionalLight').at(-1);
  return {
    direction: sun ? (vec3.negate([0, 0, 0], forwardOf(solids.world.matrix(sun.node))) as Triple) : [0, 1, 0],
    sun: scaled(
      numbersOf(sun?.fields._color, [1, 1, 1]),
      Number(sun?.fields[`_illuminance${range}`]) / Math.PI,
    ),
    sky,
    ground,
    isToneMapped,
  };
}
