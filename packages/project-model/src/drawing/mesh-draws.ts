// The draw calls of one frame's 3D content, as the engine's forward pipelines make them.

import type { UiLayout } from '../layout/lay-out';
import type { UiCamera } from '../layout/screen';
import { hasLayerOf } from '../layout/sight';
import type { Project } from '../project/project';
import { storedModules } from '../settings/modules';
import type { Fields, SceneComponent, SceneNode } from '../tree/objects';
import { valueAt } from '../tree/values';
import { reachedBy, sunCasters } from './lights';
import type { Material } from './materials';
import type { Gap, Solid, Solids } from './solids';

/** A part of a mesh, drawn once. */
export interface MeshDraw {
  purpose: 'meshes' | 'shadows' | 'lights' | 'skybox' | 'particles';
  triangles: number;
  /** 0 where it is one more instance in another's call. */
  drawCalls: number;
  solid?: Solid;
  material?: Material;
}

const PURPOSES = {
  default: 'meshes',
  'forward-add': 'lights',
  'shadow-caster': 'shadows',
  'planar-shadow': 'shadows',
} as const;
const MAX_INSTANCES = 1024;
const PLANAR = 0;
const PLANAR_PROBE = 1;
const SKYBOX_FLAG = 8;
const DEFAULT_LAYER = 1 << 30;

function drawsOf(solids: Solid[], phase: keyof typeof PURPOSES): MeshDraw[] {
  const instances = new Map<string, number>();
  return solids.flatMap((solid) =>
    solid.parts.flatMap(({ triangles, material }, part) =>
      material.passes.flatMap((pass, place) => {
        if (pass.phase !== phase) return [];
        const key = [solid.mesh, part, material.asset?.uuid, place].join();
        const before = pass.defines.USE_INSTANCING ? (instances.get(key) ?? 0) : 0;
        instances.set(key, before + 1);
        return {
          purpose: PURPOSES[phase],
          triangles,
          drawCalls: Number(before % MAX_INSTANCES === 0),
          solid,
          material,
        };
      }),
    ),
  );
}

/** The legacy pipeline has a material of its own for a part whose effect has no such pass. */
function planarDraws(casters: Solid[], isLegacy: boolean): MeshDraw[] {
  const lent = casters.flatMap((solid) =>
    solid.parts
      .filter(({ material }) => isLegacy && material.passes.every(({ phase }) => phase !== 'planar-shadow'))
      .map(({ triangles }): MeshDraw => ({ purpose: 'shadows', triangles, drawCalls: 1, solid })),
  );
  return [...drawsOf(casters, 'planar-shadow'), ...lent];
}

export function castsShadow({ renderer }: Solid): boolean {
  return renderer.fields._shadowCastingMode === 1;
}

/** A scene's active components of a class. */
export function activeComponents({ world }: Solids, { nodes }: UiLayout, type: string): SceneComponent[] {
  return nodes.flatMap(({ source }) => (source ? world.enabled(source, type) : []));
}

/** What draws the scene or the screen again, in passes that are not counted. */
export function extraPasses(solids: Solids, layout: UiLayout): Gap[] {
  const named = (what: string, components: SceneComponent[]): Gap[] =>
    components.map(({ node }) => ({ what, where: node.path }));
  const probes = activeComponents(solids, layout, 'cc.ReflectionProbe');
  return [
    ...named(
      'planar reflection',
      probes.filter(({ fields }) => fields._probeType === PLANAR_PROBE),
    ),
    ...named('post-processing', activeComponents(solids, layout, 'cc.PostProcess')),
  ];
}

export function showsSkybox(scene: SceneNode, { component }: UiCamera): boolean {
  return Boolean(
    component.number('_clearFlags') & SKYBOX_FLAG && valueAt(scene.fields._globals, ['_skybox', '_enabled']),
  );
}

/** With no camera, as in a prefab, each mesh is drawn once. */
export function meshDraws(project: Project, scene: SceneNode, layout: UiLayout, solids: Solids): MeshDraw[] {
  const particles = (camera?: UiCamera): MeshDraw[] =>
    solids.emitters
      .filter((renderer) => !camera || hasLayerOf(camera, { renderer }))
      .map(() => ({ purpose: 'particles', triangles: 0, drawCalls: 1 }));
  if (layout.cameras.length === 0) return [...drawsOf(solids.seenBy(), 'default'), ...particles()];
  const { world } = solids;
  const isLegacy = storedModules(project.settings.stored('engine'))?.includes('custom-pipeline') === false;
  const shadows = (valueAt(scene.fields._globals, ['shadows']) ?? {}) as Fields;
  const sun = activeComponents(solids, layout, 'cc.DirectionalLight').at(-1);
  const lamps = activeComponents(solids, layout, 'cc.Light').filter(
    ({ fields }) => fields._range && !valueAt(fields._staticSettings, ['_baked']),
  );
  return layout.cameras.flatMap((camera) => {
    const seen = solids.seenBy(camera);
    const draws = [drawsOf(seen, 'default'), particles(camera)];
    if (showsSkybox(scene, camera)) draws.push([{ purpose: 'skybox', triangles: 12, drawCalls: 1 }]);
    const seesDefault = camera.component.number('_visibility') & DEFAULT_LAYER;
    // The new pipeline gives lights and shadows only to a camera that sees the default layer.
    if (!isLegacy && !seesDefault) return draws.flat();
    const casters = shadows._enabled ? solids.shownBy(camera).filter(castsShadow) : [];
    for (const lamp of lamps) {
      const lit = reachedBy(world, lamp, seen);
      // The legacy pipeline adds no light to what is blended.
      draws.push(drawsOf(lit, 'forward-add').filter(({ material }) => !(isLegacy && material?.main?.blend)));
      if (lit.length > 0 && lamp.fields._shadowEnabled && shadows._type !== PLANAR)
        draws.push(drawsOf(reachedBy(world, lamp, casters), 'shadow-caster'));
    }
    if (sun && shadows._type === PLANAR && (isLegacy ? seesDefault : sun.fields._shadowEnabled))
      // The engine never sets the matrix that would flatten a caster's box, so it culls by the caster itself.
      draws.push(planarDraws(shadows._enabled ? seen.filter(castsShadow) : [], isLegacy));
    else if (sun?.fields._shadowEnabled && shadows._type !== PLANAR)
      draws.push(
        ...sunCasters(world, sun, camera.view, casters, isLegacy).map((each) =>
          drawsOf(each, 'shadow-caster'),
        ),
      );
    return draws.flat();
  });
}
