// Draws what one camera sees of the meshes.
import { memoized, type Project } from '@cocos-mcp/project-model';
import {
  type Gap,
  type Material,
  type Solid,
  type Surface,
  surfaceReader,
} from '@cocos-mcp/project-model/drawing';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { centreOfBox, type Pair, pointAt, type Rect, type World } from '@cocos-mcp/project-model/space';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { type mat4, vec3, vec4 } from 'gl-matrix';
import type { RenderContext } from './context';
import { type ImageKey, type ImageUse, imageOf } from './images';
import { requireWithin } from './limits';
import { type Light, type Look, lookOf, STUDIO } from './looks';
import { Raster, STRIDE } from './raster';
import type { View } from './views';

/** Up to this area a picture is drawn at twice its size, for smooth edges. */
const SMOOTH_UP_TO = 1024 * 1024;
const MAX_NAMES = 60;

/** In the raster's layout, lit at each vertex. */
function verticesOf(
  { positions, normals = positions, uvs, colors }: Surface,
  clip: mat4,
  look: Look,
  light: Light,
): Float64Array {
  const { color, tiling, lighting, usesVertexColors } = look;
  const vertices = new Float64Array((positions.length / 3) * STRIDE);
  const lit = [1, 1, 1, 1];
  for (let vertex = 0, at = 0; at < vertices.length; vertex++, at += STRIDE) {
    vertices.set(vec4.transformMat4([0, 0, 0, 0], [...pointAt(positions, vertex), 1], clip), at);
    for (let axis = 0; axis < 2; axis++)
      vertices[at + 4 + axis] =
        (uvs?.[2 * vertex + axis] ?? 0) * Number(tiling[axis]) + Number(tiling[2 + axis]);
    if (lighting) {
      const normal = pointAt(normals, vertex);
      vec3.lerp(lit, light.ground, light.sky, 0.5 + normal[1] / 2);
      vec3.scaleAndAdd(lit, lit, light.sun, Math.max(0, vec3.dot(normal, light.direction)));
    }
    for (let channel = 0; channel < 4; channel++) {
      const own = (usesVertexColors ? colors?.[4 * vertex + channel] : undefined) ?? 1;
      vertices[at + 6 + channel] =
        Number(lit[channel]) * Number(color[channel]) * (channel < 3 ? own * own : own);
    }
  }
  return vertices;
}

/** For each owner, from the largest down: its pixel that is nearest to the middle of them all. */
function placesOf({ owners, size }: Raster): [owner: number, place: Pair][] {
  const found: { x: number; y: number; count: number; gap: number; place: Pair }[] = [];
  const eachPixel = (visit: (own: (typeof found)[number], x: number, y: number) => void): void =>
    owners.forEach((owner, pixel) => {
      found[owner] ??= { x: 0, y: 0, count: 0, gap: Infinity, place: [0, 0] };
      visit(found[owner], pixel % size[0], Math.floor(pixel / size[0]));
    });
  eachPixel((own, x, y) => {
    own.x += x;
    own.y += y;
    own.count++;
  });
  eachPixel((own, x, y) => {
    const gap = (x - own.x / own.count) ** 2 + (y - own.y / own.count) ** 2;
    if (gap < own.gap) Object.assign(own, { gap, place: [x, y] });
  });
  return found
    .flatMap((own, owner) => (owner > 0 ? { ...own, owner } : []))
    .sort((a, b) => b.count - a.count)
    .map(({ owner, place }) => [owner, place]);
}

export class MeshPainter {
  readonly gaps: Gap[] = [];
  readonly images = new Map<ImageKey, ImageUse>();
  /** Pixels, over all cameras. */
  private filled = 0;
  private readonly looks = new Map<Solid['parts'][number], Look>();
  private readonly read: (solid: Solid) => Surface[] | undefined;

  /** It refuses too many triangles before it reads any. `named` gives the node by whose name a mesh goes. */
  constructor(
    project: Project,
    world: World,
    views: View[],
    private readonly light: Light,
    private readonly named?: (node: SceneNode) => SceneNode,
  ) {
    const solids = views.flatMap((view) => view.solids);
    requireWithin(
      'triangles',
      solids.reduce((sum, { triangles }) => sum + triangles, 0),
    );
    this.read = surfaceReader(project, world);
    const looksOf = memoized((material: Material) => {
      const where = material.asset?.url ?? '';
      if (material.isUnknown) this.gaps.push({ what: 'unreadable material', where });
      else if (material.effect?.path) this.gaps.push({ what: 'custom effect', where });
      // SpriteRenderers share a material, and each has a frame of its own.
      return memoized((frame: Asset | undefined) => lookOf(project, material, frame));
    });
    for (const { asset, parts } of solids) {
      for (const part of parts) {
        const look = looksOf(part.material)(asset.type === 'cc.Mesh' ? undefined : asset);
        this.looks.set(part, look);
        if (look.texture && look.image) this.images.set(look.texture, look.image);
      }
    }
  }

  /** `viewport` is in the picture's pixels. Gives the names that were asked for, with their places. */
  async draw(
    context: RenderContext,
    { camera, solids }: View,
    viewport: Rect,
  ): Promise<[name: string, place: Pair][]> {
    const { skia, canvas, size } = context;
    const scale = size[0] * size[1] <= SMOOTH_UP_TO ? 2 : 1;
    const raster = new Raster(
      [size[0] * scale, size[1] * scale],
      viewport.map((each) => each * scale) as Rect,
    );
    raster.filled = this.filled + raster.owners.length;
    requireWithin('painted', raster.filled);
    const clip = camera.clipMatrix();
    const nodes = [...new Set(solids.map(({ renderer }) => this.named?.(renderer.node)))];
    const owners = new Map(nodes.map((node, place) => [node, place + 1]));
    const distanceOf = ({ bounds }: Solid): number => vec3.distance(centreOfBox(bounds), camera.position);
    const nearFirst = solids.toSorted((a, b) => distanceOf(a) - distanceOf(b));
    // What is opaque goes from front to back, and then what is blended from back to front.
    for (const isBlended of [false, true]) {
      for (const solid of isBlended ? nearFirst.toReversed() : nearFirst) {
        const isDue = (material: Material): boolean => (material.main?.blend !== undefined) === isBlended;
        if (!solid.parts.some(({ material }) => isDue(material))) continue;
        const surfaces = this.read(solid);
        if (!surfaces) this.gaps.push({ what: 'unreadable mesh', where: solid.renderer.node.path });
        for (const [place, part] of solid.parts.entries()) {
          const { material } = part;
          const [surface, look] = [surfaces?.[place], this.looks.get(part)];
          if (!surface || !look || !material.main || !isDue(material)) continue;
          const cutout = look.texture === undefined ? undefined : context.cutouts.get(look.texture);
          if (look.texture && !cutout)
            this.gaps.push({ what: 'unreadable texture', where: material.asset?.url ?? solid.asset.url });
          raster.draw(
            verticesOf(surface, clip, look, look.lighting === 'studio' ? STUDIO : this.light),
            surface.indices,
            {
              texture: cutout?.pixels && { pixels: cutout.pixels, size: cutout.size, repeats: look.repeats },
              cutoff: look.cutoff,
              blend: material.main.blend,
              cull: material.main.cull,
              isToneMapped: look.isToneMapped && this.light.isToneMapped,
              owner: owners.get(this.named?.(solid.renderer.node)) ?? 0,
            },
          );
        }
        await context.pause();
      }
    }
    this.filled = raster.filled;
    const image = imageOf(context.skia, new Uint8Array(raster.pixels.buffer), raster.size);
    canvas.drawImageRectOptions(
      image,
      skia.XYWHRect(0, 0, ...raster.size),
      skia.XYWHRect(0, 0, ...size),
      skia.FilterMode.Linear,
      skia.MipmapMode.None,
      null,
    );
    image.delete();
    const places = this.named ? placesOf(raster).slice(0, MAX_NAMES) : [];
    return places.map(([owner, [x, y]]) => [nodes[owner - 1]?.name ?? '', [x / scale, y / scale]]);
  }
}
