// Draws the outlines of colliders over everything.
import { type Gap, linesOfCollider, outlineOfCollider } from '@cocos-mcp/project-model/drawing';
import { projectPoint, type Rgba, seesLayerOf, type UiNode } from '@cocos-mcp/project-model/layout';
import type { Pair, Triple, World } from '@cocos-mcp/project-model/space';
import type { Paint } from 'canvaskit-wasm';
import { vec4 } from 'gl-matrix';
import type { RenderContext } from './context';
import { pastNearPlane } from './raster';
import type { View } from './views';

const SOLID: Rgba = [60, 255, 90, 255];
const TRIGGER: Rgba = [255, 200, 0, 255];

export interface Collider {
  node: UiNode;
  isTrigger: boolean;
  /** A 2D one's, in its node's space. */
  outline?: Pair[];
  /** A 3D one's, in the world. */
  lines?: Triple[][];
}

/** Those of other shapes are added to `gaps`. */
export function collidersOf(world: World, nodes: UiNode[], gaps: Gap[]): Collider[] {
  return nodes.flatMap((node) =>
    ['cc.Collider', 'cc.Collider2D']
      .flatMap((type) => (node.source ? world.enabled(node.source, type) : []))
      .map((collider) => {
        const [outline, lines] = [outlineOfCollider(collider), linesOfCollider(world, collider)];
        if (!outline && !lines) gaps.push({ what: collider.type.replace('cc.', ''), where: node.path });
        return {
          node,
          isTrigger: Boolean(collider.fields._isTrigger ?? collider.fields._sensor),
          outline,
          lines,
        };
      }),
  );
}

/** Each straight piece that is in front of a camera, on the screen. */
function segmentsOf(lines: Triple[][], { camera, viewport: [left, bottom, width, height] }: View): Pair[][] {
  const clip = camera.clipMatrix();
  return lines
    .map((line) => line.map((point) => vec4.transformMat4([0, 0, 0, 0], [...point, 1], clip) as number[]))
    .flatMap((line) => line.slice(1).map((to, place) => pastNearPlane([line[place] as number[], to])))
    .map((ends) =>
      ends.map(
        ([x = 0, y = 0, , w = 1]): Pair => [
          left + ((1 + x / w) * width) / 2,
          bottom + ((1 + y / w) * height) / 2,
        ],
      ),
    );
}

export async function drawColliders(
  context: RenderContext,
  colliders: Collider[],
  views: View[],
  toPixels: (point: Pair) => Pair,
): Promise<void> {
  const paints = [SOLID, TRIGGER].map((color) => context.paint(color, 1.25));
  for (const { node, isTrigger, outline = [], lines = [] } of colliders) {
    const seeing = views.filter(({ of }) => !of || seesLayerOf(of, node));
    const view = seeing.find(({ of }) => (lines.length > 0 ? !of?.ofCanvas : of?.ofCanvas)) ?? seeing[0];
    if (!view && views.length > 0) continue;
    const flat =
      view && !view.of
        ? []
        : outline
            .map((point) => projectPoint({ node, camera: view?.of }, point))
            .filter((point) => point !== undefined);
    const path = new context.skia.PathBuilder();
    for (const shape of [flat, ...(view ? segmentsOf(lines, view) : [])])
      path.addPolygon(shape.flatMap(toPixels), true);
    context.canvas.drawPath(context.own(path.detachAndDelete()), paints[Number(isTrigger)] as Paint);
    await context.pause();
  }
}
