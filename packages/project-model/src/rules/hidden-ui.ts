import type { UiLayout } from '../layout/lay-out';
import { isAnimated, isControl, isForPlayers, isScripted } from '../layout/roles';
import { seesLayerOf } from '../layout/screen';
import { projectPoint, type ScreenNode } from '../layout/screen-nodes';
import { OVERFLOW, textOf } from '../layout/text';
import type { UiNode } from '../layout/ui-node';
import { areaOf, intersection } from '../space/bounds';
import { type LayoutInput, layerName, type NodeProblem, problemAt } from './rule';

// UI that a player cannot see.

/** A control or a text is reported when less than this share of it is on the screen. */
const ENOUGH_ON_SCREEN = 0.75;

type Found = NodeProblem<'not_rendered' | 'zero_size' | 'off_screen'>;

function isBar(node: UiNode): boolean {
  return node.closest((step) => step.component('cc.ProgressBar')?.node('_barSprite') === node) !== undefined;
}

function unrendered(
  { project, layout }: LayoutInput,
  node: UiNode,
  screenNode: ScreenNode | undefined,
): Found | undefined {
  const kind = 'not_rendered';
  if (!node.inRenderRoot) return problemAt(node, kind, 'It is not under a Canvas. Move it under one.');
  if (!node.hasSize) return problemAt(node, kind, 'It has no UITransform.');
  const canvas = node.closest((step) => step.component('cc.Canvas'));
  const canvasCamera = canvas?.component('cc.Canvas')?.node('_cameraComponent');
  const own = layout.cameras.find((camera) => camera.node === canvasCamera);
  const other = screenNode?.camera;
  // A 3D camera or another Canvas's may see the layer, but this Canvas lies far outside its view.
  const strayed =
    own?.flat &&
    !seesLayerOf(own, node) &&
    other &&
    !other.component.asset('_targetTexture') &&
    !(other.flat && canvas && other.node.isInside(canvas));
  if (screenNode && !(strayed && shareOnScreen(screenNode, layout) === 0)) return undefined;
  if (layout.cameras.length === 0) return problemAt(node, kind, 'The scene has no active camera.');
  return problemAt(
    node,
    kind,
    `No UI camera sees its layer, ${layerName(project, node.layer)}. Change the layer or a camera's visibility.`,
  );
}

function sizeless(node: UiNode): Found | undefined {
  const kind = 'zero_size';
  const flattened = node.closest(({ scale }) => scale.includes(0));
  if (flattened && !isAnimated(flattened)) {
    return problemAt(
      node,
      kind,
      `${flattened === node ? 'Its scale' : `The scale of ${flattened.path}`} is 0. Set it to 1.`,
      isScripted(flattened),
    );
  }
  const mask = node.parent?.closest(
    (step) => step.component('cc.Mask')?.flag('_inverted') === false && step.size.includes(0),
  );
  if (mask && !isAnimated(mask))
    return problemAt(node, kind, `The Mask of ${mask.path} has no area. Give it a size.`, isScripted(mask));
  // A list that takes its size from its items is empty until a script fills it.
  if (node.component('cc.Layout') && node.children.length === 0) return undefined;
  const label = node.component('cc.Label');
  const needsSize =
    isControl(node) ||
    (node.component('cc.Sprite') && !isBar(node)) ||
    (label && label.number('_overflow') !== OVERFLOW.none);
  if (!needsSize || node.size.every((length) => length > 0) || isAnimated(node)) return undefined;
  // A script may grow a bar from nothing, and a Sprite with no area may only hold its children.
  const mayBeMeant =
    !isControl(node) &&
    (isScripted(node) ||
      node.children.length > 0 ||
      !(label ?? node.component('cc.Sprite')?.asset('_spriteFrame')));
  return problemAt(
    node,
    kind,
    `Its size is ${node.size.map(Math.round).join('x')}. Give it a size.`,
    mayBeMeant,
  );
}

function shareOnScreen({ bounds }: ScreenNode, layout: UiLayout): number {
  return areaOf(intersection(bounds, [0, 0, ...layout.screen])) / areaOf(bounds) || 0;
}

/** Scenery is scrolled in by scripts or physics, and a script slides in a panel that waits beside the screen. */
function isParked({ node, camera }: ScreenNode, layout: UiLayout): boolean {
  if (!isControl(node) && !textOf(node))
    return isScripted(node) || node.closest((step) => step.component('cc.Collider2D')) !== undefined;
  const isOutside = (panel: UiNode): boolean =>
    !projectPoint({ node: panel, camera }, [0, 0])?.every(
      (at, axis) => at >= 0 && at <= Number(layout.screen[axis]),
    );
  return (
    node.parent?.closest(
      (panel) => panel.usedByScript && !panel.component('cc.Canvas') && isOutside(panel),
    ) !== undefined
  );
}

function offScreen(screenNode: ScreenNode, layout: UiLayout): Found | undefined {
  const { node, camera, bounds } = screenNode;
  // Whoever instantiates a prefab places it, unless a Widget does.
  if (camera ? !camera.flat : !layout.wrappedRoot?.component('cc.Widget')) return undefined;
  if (
    isAnimated(node) ||
    node.parent?.closest((step) => step.component('cc.Mask') ?? step.component('cc.ScrollView'))
  )
    return undefined;
  const kind = 'off_screen';
  if (screenNode.outline.length === 0)
    return problemAt(node, kind, "Its z position is outside its camera's range.");
  const share = shareOnScreen(screenNode, layout);
  const hugsText = textOf(node)?.number('_overflow') === OVERFLOW.none;
  const mustFit =
    (isControl(node) || hugsText) && bounds[2] < layout.screen[0] && bounds[3] < layout.screen[1];
  if (areaOf(bounds) === 0 || share >= (mustFit ? ENOUGH_ON_SCREEN : Number.MIN_VALUE)) return undefined;
  const overshoots = {
    left: -bounds[0],
    bottom: -bounds[1],
    right: bounds[0] + bounds[2] - layout.screen[0],
    top: bounds[1] + bounds[3] - layout.screen[1],
  };
  const [side, distance] = Object.entries(overshoots).reduce((a, b) => (b[1] > a[1] ? b : a));
  return problemAt(
    node,
    kind,
    `It is ${share > 0 ? 'partly ' : ''}off screen, reaching ${Math.round(distance)} past the ${side} edge.`,
    isParked(screenNode, layout),
  );
}

/** What hides a whole subtree is reported once, on its topmost visible part. */
export function hiddenUi(input: LayoutInput): Found[] {
  const byNode = new Map(input.screenNodes.map((screenNode) => [screenNode.node, screenNode]));
  const reported = new Map<UiNode, Found>();
  for (const node of input.layout.nodes.filter(isForPlayers)) {
    const screenNode = byNode.get(node);
    const problem =
      unrendered(input, node, screenNode) ??
      sizeless(node) ??
      (screenNode && offScreen(screenNode, input.layout));
    const isRepeat = (above?: Found): boolean =>
      above?.kind === problem?.kind && above?.mayBeMeant === problem?.mayBeMeant;
    if (problem && !node.closest((step) => isRepeat(reported.get(step)))) reported.set(node, problem);
  }
  return [...reported.values()];
}
