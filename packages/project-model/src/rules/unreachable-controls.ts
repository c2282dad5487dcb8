import { isAnimated, isControl, isMovedByScript } from '../layout/roles';
import type { ScreenNode } from '../layout/screen-nodes';
import type { UiNode } from '../layout/ui-node';
import { AXES, areaOf, intersection, type Rect } from '../space/bounds';
import { type LayoutInput, type NodeProblem, problemAt } from './rule';

// Controls that are on the screen, and that no touch can work.

type Found = NodeProblem<'unreachable'>;

/** A control is reported when its Mask can show less than this share of it. */
const ENOUGH_IN_MASK = 0.25;

function takesTouches(node: UiNode): boolean {
  return isControl(node) || node.component('cc.ScrollView') !== undefined;
}

/** The engine finds a touch through the inverse of the node's matrix, which such a node does not have. */
function flattened(node: UiNode): Found | undefined {
  const flat = node.closest(({ depthScale }) => depthScale === 0);
  if (!flat || isAnimated(flat)) return undefined;
  const whose = flat === node ? 'Its scale' : `The scale of ${flat.path}`;
  return problemAt(
    node,
    'unreachable',
    `${whose} has a z of 0, so it is drawn but takes no touches. Set z to 1.`,
  );
}

/** What a Mask can show: its own box, and along the ways that it scrolls, the whole content. */
function reachOf(
  mask: UiNode,
  control: UiNode,
  boundsOf: (node: UiNode) => Rect | undefined,
): Rect | undefined {
  const reach = boundsOf(mask)?.slice() as Rect | undefined;
  const scroller = mask.closest((step) => step.component('cc.ScrollView'))?.component('cc.ScrollView');
  const content = scroller?.node('_content');
  if (!reach || !scroller || !content?.isInside(mask) || !control.isInside(content)) return reach;
  const whole = boundsOf(content);
  for (const axis of whole ? AXES : []) {
    if (!scroller.flag(axis === 0 ? 'horizontal' : 'vertical')) continue;
    const ends = [reach, whole as Rect].flatMap((rect) => [rect[axis], rect[axis] + (rect[axis + 2] ?? 0)]);
    reach[axis] = Math.min(...ends);
    reach[axis + 2] = Math.max(...ends) - reach[axis];
  }
  return reach;
}

function masked(
  { node, bounds }: ScreenNode,
  boundsOf: (node: UiNode) => Rect | undefined,
): Found | undefined {
  const mask = node.parent?.closest((step) => step.component('cc.Mask')?.flag('_inverted') === false);
  const reach = mask && reachOf(mask, node, boundsOf);
  if (!reach || areaOf(reach) === 0 || isAnimated(node) || isMovedByScript(node, mask)) return undefined;
  if (areaOf(intersection(bounds, reach)) >= ENOUGH_IN_MASK * areaOf(bounds)) return undefined;
  const message =
    areaOf(reach) === areaOf(boundsOf(mask) as Rect)
      ? `It lies outside the Mask of ${mask.path}. Move it in, or enlarge the Mask.`
      : `It lies beyond the content of ${mask.path}, so it never scrolls into view. Enlarge the content.`;
  return problemAt(node, 'unreachable', message);
}

/** A control that lacks the part which a touch would move. */
function incomplete(node: UiNode): Found | undefined {
  const lacks = (type: string, field: string): boolean => node.component(type)?.value(field) === null;
  const part = lacks('cc.ScrollView', '_content') ? 'content' : lacks('cc.Slider', '_handle') && 'handle';
  return part && !node.usedByScript
    ? problemAt(node, 'unreachable', `It has no ${part}, so touches move nothing. Set its ${part}.`)
    : undefined;
}

export function unreachableControls({ screenNodes }: LayoutInput): Found[] {
  const bounds = new Map(screenNodes.map((each) => [each.node, each.bounds]));
  const reported = new Map<UiNode, Found>();
  for (const screenNode of screenNodes) {
    const { node } = screenNode;
    if (!takesTouches(node) || node.closest((step) => reported.has(step))) continue;
    const problem = flattened(node) ?? incomplete(node) ?? masked(screenNode, (other) => bounds.get(other));
    if (problem) reported.set(node, problem);
  }
  return [...reported.values()];
}
