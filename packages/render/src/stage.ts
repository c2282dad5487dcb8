// The part of a picture that is not UI: meshes, colliders, and the cameras that show them.
import type { Project } from '@cocos-mcp/project-model';
import { type Gap, type Solid, Solids } from '@cocos-mcp/project-model/drawing';
import { type ScreenNode, screenNodesOf, type UiLayout, type UiNode } from '@cocos-mcp/project-model/layout';
import { type Box, boxAround, type Pair } from '@cocos-mcp/project-model/space';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { type Collider, collidersOf } from './colliders';
import { lightOf } from './looks';
import { MeshPainter } from './meshes';
import { type Direction, framingCamera, framingScreen, sceneViews, type View } from './views';

export interface StageOptions {
  /** The document's root. */
  scene: SceneNode;
  /** The active nodes that are shown. */
  nodes: UiNode[];
  /** Show this node and what is under it, close up. */
  root?: UiNode;
  outlines?: boolean;
  colliders?: boolean;
  /** Look at the 3D content alone, through a camera of our own. */
  view?: Direction;
}

export interface Stage {
  views: View[];
  meshes: MeshPainter;
  colliders: Collider[];
  gaps: Gap[];
  /** Set where a camera of our own looks at it, with the corners of its view in the world. */
  framed?: { direction: Direction; screen: Pair; covers: Box };
}

/** A mesh goes by the name of the outermost instance below the root that holds it. */
function namedFor(node: SceneNode, root: SceneNode): SceneNode {
  let named = node;
  for (let step: SceneNode | undefined = node; step && step !== root; step = step.parent)
    if (step.instance) named = step;
  return named;
}

export function stageOf(project: Project, layout: UiLayout, options: StageOptions): Stage {
  const { scene, nodes, root, outlines } = options;
  const sources = nodes.flatMap(({ source }) => source ?? []);
  const solids = new Solids(project, sources);
  const gaps = [...solids.gaps];
  const colliders = options.colliders ? collidersOf(solids.world, nodes, gaps) : [];
  const corners = [
    ...solids.all.map(({ bounds }) => bounds),
    ...colliders.flatMap(({ lines = [] }) => lines),
  ].flat();
  const top = root ?? layout.wrappedRoot;
  const hasNoView = top ? !top.hasSize : layout.cameras.length === 0;
  const direction = options.view ?? (corners.length > 0 && hasNoView ? 'aside' : undefined);
  let framed: Stage['framed'];
  let views: View[];
  if (direction) {
    const box = boxAround(corners.filter((corner) => corner.every(Number.isFinite))) ?? [
      [-1, -1, -1],
      [1, 1, 1],
    ];
    const screen = framingScreen(box, direction, layout.screen);
    const camera = framingCamera(box, direction, screen);
    views = [{ camera, viewport: [0, 0, ...screen], solids: solids.seenBy() }];
    framed = { direction, screen, covers: boxAround(camera.cornersAt(camera.lens.near)) as Box };
  } else views = sceneViews(scene, layout, solids);
  const named = outlines ? (node: SceneNode): SceneNode => namedFor(node, root?.source ?? scene) : undefined;
  const meshes = new MeshPainter(
    project,
    solids.world,
    views,
    lightOf(solids, layout, scene.fields._globals),
    named,
  );
  return { views, meshes, colliders, gaps, framed };
}

/** Each camera draws its meshes and then its UI, among which a UIMeshRenderer's mesh has its turn. */
export function inDrawingOrder(layout: UiLayout, views: View[], placed: ScreenNode[]): (View | ScreenNode)[] {
  // Layout gives each node one camera, but a sign in the world is also drawn by the camera of the meshes.
  const cameraOf = new Map(placed.map(({ node, camera }) => [node, camera]));
  const signs = views
    .flatMap(({ of, solids }) => (of && solids.length > 0 ? screenNodesOf({ ...layout, cameras: [of] }) : []))
    .filter(({ node, camera }) => cameraOf.has(node) && cameraOf.get(node) !== camera);
  const inUi = new Set<Solid>();
  const ui = [...signs, ...placed].map((step) => {
    const view = step.node.component('cc.UIMeshRenderer') && views.find(({ of }) => of === step.camera);
    const solids = view?.solids.filter(({ renderer }) => renderer.node === step.node.source) ?? [];
    for (const solid of solids) inUi.add(solid);
    return view && solids.length > 0 ? { ...view, solids, background: undefined } : step;
  });
  const world = views.map((view) => ({ ...view, solids: view.solids.filter((solid) => !inUi.has(solid)) }));
  const turnOf = (step: View | ScreenNode): number => {
    const camera = 'node' in step ? step.camera : step.of;
    return camera ? layout.cameras.indexOf(camera) : 0;
  };
  return [...world, ...ui].sort((a, b) => turnOf(a) - turnOf(b));
}
