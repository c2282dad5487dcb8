import { vec3 } from 'gl-matrix';
import { listOf } from '../documents/document';
import { jsonAt } from '../json';
import type { Asset } from '../kinds/kind';
import type { UiCamera } from '../layout/screen';
import { hasLayerOf } from '../layout/sight';
import { memoized } from '../maps';
import { PRIMITIVE_TRIANGLES, primitiveName } from '../models/primitives';
import type { Project } from '../project/project';
import { type Box, movedBox, transformed } from '../space/box';
import type { Camera } from '../space/camera';
import { type Body, tripleOf, World } from '../space/world';
import { type Fields, isFields, type SceneComponent, type SceneNode, type Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import { type Material, readMaterial } from './materials';

/** A mesh or a SpriteRenderer, with what it is drawn with. */
export interface Solid extends Body {
  /** The mesh, or the sprite frame. */
  asset: Asset;
  /** In the world. */
  bounds: Box;
  parts: { triangles: number; material: Material }[];
  triangles: number;
}

/** Something whose cost or looks could not be read. */
export interface Gap {
  what: string;
  /** A node's path or an asset's url. */
  where: string;
}

const NOT_MESHES = ['cc.Terrain', 'cc.Line', 'cc.Billboard', 'cc.ParticleSystem'];
const SPRITE_MATERIAL = 'db://internal/default_materials/default-sprite-renderer-material.mtl';

/** The triangles of each part of a mesh. Without Creator's import only their sum is known, and is shared out. */
function partsOf({ models }: Project, mesh: Asset): number[] | undefined {
  const name = primitiveName(mesh.url);
  if (name) return [Number(PRIMITIVE_TRIANGLES[name])];
  const struct = jsonAt(models.creatorsImport(mesh), '_struct');
  const counts = listOf(jsonAt(struct, 'primitives')).map(
    (part) => Number(jsonAt(part, 'indexView', 'count')) / 3,
  );
  if (counts.length > 0 && counts.every(Number.isFinite)) return counts;
  const read = models.read(mesh);
  const own = typeof read === 'string' ? undefined : read.model.meshes[Number(mesh.userData.gltfIndex)];
  return own?.materials.map(() => own.triangles / own.materials.length);
}

function spriteBox({ userData }: Asset): Box {
  const { width, height, pixelsToUnit = 100, pivotX = 0.5, pivotY = 0.5 } = userData;
  const [across = 0, up = 0] = [width, height].map((side) => Number(side) / Number(pixelsToUnit));
  return [0, 1].map((end) => [(end - Number(pivotX)) * across, (end - Number(pivotY)) * up, 0]) as Box;
}

/** The 3D content of some active nodes. */
export class Solids {
  readonly all: Solid[] = [];
  readonly gaps: Gap[] = [];
  /** The particle systems that start by themselves. */
  readonly emitters: SceneComponent[] = [];
  readonly world: World;
  /** The LODGroup that switches a renderer. */
  private readonly groups = new Map<Value, SceneComponent>();

  constructor(project: Project, nodes: SceneNode[]) {
    const world = new World(project);
    this.world = world;
    const materialOf = memoized((uuid: string | undefined) => readMaterial(project, uuid));
    const trianglesOf = memoized((mesh: Asset) => partsOf(project, mesh));
    const add = (body: Body, counts: number[], materials: Material[]): void => {
      this.all.push({
        ...body,
        asset: project.assets.byUuid(body.mesh) as Asset,
        bounds: movedBox(body.box, body.matrix),
        parts: counts.map((triangles, place) => ({
          triangles,
          material: materials[place] ?? materialOf(undefined),
        })),
        triangles: counts.reduce((sum, count) => sum + count, 0),
      });
    };
    for (const node of nodes) {
      const lack = (what: string): unknown => this.gaps.push({ what, where: node.path });
      const materialsOf = ({ fields }: SceneComponent): Material[] =>
        [fields._materials].flat().map((value) => materialOf(assetUuidOf(value)));
      const { bodies, unknown } = world.drawnBy(node);
      for (const body of bodies) {
        const counts = trianglesOf(project.assets.byUuid(body.mesh) as Asset);
        if (counts) add(body, counts, materialsOf(body.renderer));
        else lack('unreadable mesh');
      }
      for (const renderer of world.enabled(node, 'cc.SpriteRenderer')) {
        const frame = project.assets.byUuid(assetUuidOf(renderer.fields._spriteFrame) ?? '');
        if (!frame) continue;
        const own = materialsOf(renderer)[0];
        const material = own?.asset ? own : materialOf(project.assets.byUrl(SPRITE_MATERIAL)?.uuid);
        add(
          { renderer, mesh: frame.uuid, isSkinned: false, box: spriteBox(frame), matrix: world.matrix(node) },
          [2],
          [material],
        );
      }
      const others = NOT_MESHES.flatMap((type) => world.enabled(node, type)).filter(
        ({ fields }) => fields.playOnAwake !== false,
      );
      this.emitters.push(...others.filter(({ fields }) => fields.playOnAwake));
      if (others[0]) lack(others[0].type.replace('cc.', ''));
      else if (unknown.length > 0) lack('unreadable mesh');
      for (const group of world.enabled(node, 'cc.LODGroup'))
        for (const renderer of levelsOf(group).flatMap(({ _renderers }) => _renderers))
          this.groups.set(renderer, group);
    }
  }

  /** Those that a camera would draw if they were in view. With no camera, all at their finest level of detail. */
  shownBy(camera?: UiCamera): Solid[] {
    return this.all.filter(
      (solid) => (!camera || hasLayerOf(camera, solid)) && this.isAtLevel(solid, camera?.view),
    );
  }

  seenBy(camera?: UiCamera): Solid[] {
    return this.shownBy(camera).filter(({ bounds }) => !camera || camera.view.sightOf(bounds) === 'seen');
  }

  private isAtLevel({ renderer }: Solid, view: Camera | undefined): boolean {
    const group = this.groups.get(renderer);
    if (!group) return true;
    const { fields, node } = group;
    const centre = transformed(tripleOf(fields._localBoundaryCenter), this.world.matrix(node));
    const size = Number(fields._objectSize) * Math.max(...tripleOf(node.fields._lscale, 1).map(Math.abs));
    const share = view ? size / 2 / view.lens.halfHeightAt(vec3.distance(centre, view.position)) : Infinity;
    const level = levelsOf(group).find(
      ({ _screenUsagePercentage }) => share >= Number(_screenUsagePercentage),
    );
    return [level?._renderers].flat().includes(renderer);
  }
}

function levelsOf({ fields }: SceneComponent): Fields[] {
  return [fields._LODs].flat().filter(isFields);
}
