import { isAnimated, isControl } from '../layout/roles';
import type { ScreenNode } from '../layout/screen-nodes';
import type { UiNode } from '../layout/ui-node';
import { areaOf, intersection, outlineContains, type Pair } from '../space/bounds';
import { type LayoutInput, type NodeProblem, problemAt } from './rule';

// Controls that a player cannot press, or cannot tell apart.

type Found = NodeProblem<'blocked' | 'overlap'>;

/** Where a control is tried, as shares of its width and height. */
const PROBES: Pair[] = [
  [0.5, 0.5],
  [0.1, 0.1],
  [0.9, 0.1],
  [0.1, 0.9],
  [0.9, 0.9],
];
/** Controls overlap when they share this much of the smaller one. */
const OVERLAP_SHARE = 0.1;
/** A control this many times larger than another is a backdrop, such as a card with a close button, or a shade. */
const BACKDROP_RATIO = 4;
const ROW_LENGTH = 4;
/** A taker under this many others is looked at no further, which keeps a pile of thousands quick. */
const MAX_COVERS = 100;

interface Taker extends ScreenNode {
  depth: number;
  /** The component that takes the input. */
  by: string;
}

function inputTakerOf(node: UiNode): string | undefined {
  const type = ['BlockInputEvents', 'Toggle', 'Button', 'Slider', 'EditBox', 'PageView', 'ScrollView'].find(
    (name) => node.component(`cc.${name}`),
  );
  return type ?? (node.component('cc.RichText')?.flag('_handleTouchEvent') ? 'RichText' : undefined);
}

/** For each taker, those in front of it that it touches. A sweep along the longer side keeps long lists cheap. */
function coversOf(takers: Taker[]): Map<Taker, Taker[]> {
  const covers = new Map<Taker, Taker[]>(takers.map((taker) => [taker, []]));
  const spread = (axis: 0 | 1): number =>
    new Set(takers.map(({ unmasked }) => Math.round(unmasked[axis]))).size;
  const [start, length] = spread(0) > spread(1) ? ([0, 2] as const) : ([1, 3] as const);
  const isBuried = (taker: Taker): boolean => (covers.get(taker)?.length ?? 0) >= MAX_COVERS;
  let open: Taker[] = [];
  for (const taker of takers.toSorted((a, b) => a.unmasked[start] - b.unmasked[start])) {
    open = open.filter(
      (other) => other.unmasked[start] + other.unmasked[length] > taker.unmasked[start] && !isBuried(other),
    );
    for (const other of open) {
      if (areaOf(intersection(taker.unmasked, other.unmasked)) === 0) continue;
      if (other.depth > taker.depth) covers.get(taker)?.push(other);
      else covers.get(other)?.push(taker);
    }
    open.push(taker);
  }
  return covers;
}

function coversWholly(cover: Taker, { unmasked: [x, y, width, height] }: Taker): boolean {
  const [left, bottom, coverWidth, coverHeight] = cover.unmasked;
  return PROBES.every(([u, v]) => {
    const point: Pair = [x + u * width, y + v * height];
    const unmasked =
      point[0] >= left &&
      point[0] <= left + coverWidth &&
      point[1] >= bottom &&
      point[1] <= bottom + coverHeight;
    return unmasked && outlineContains(cover.outline, point);
  });
}

/** Screens and dialogs are often saved on top of each other, for a script to show one at a time. */
function isSwitchedByScript(cover: UiNode, control: UiNode): boolean {
  for (let panel: UiNode | undefined = cover; panel && !control.isInside(panel); panel = panel.parent) {
    if (panel.usedByScript && panel.children.some((child) => child.holds(isControl))) return true;
  }
  return false;
}

/** Covers that real games have on purpose. */
function looksMeant(control: Taker, cover: Taker): boolean {
  // Each camera may have a screen of its own.
  if (isControl(cover.node) && control.camera !== cover.camera) return true;
  // Two whole rows that interlock, as the keys of a piano do.
  const rows = [control.node.parent, cover.node.parent];
  if (
    rows[0] !== rows[1] &&
    rows.every((row) => Number(row?.children.filter(isControl).length) >= ROW_LENGTH)
  )
    return !coversWholly(cover, control);
  // The states of an item, or the layers of a dialog, which its script shows in turn.
  const both = cover.node.closest((step) => control.node.isInside(step));
  return Boolean(both?.usedByScript && !both.component('cc.Canvas')) && coversWholly(cover, control);
}

function overlaps(control: Taker, cover: Taker): boolean {
  const shared = areaOf(intersection(control.unmasked, cover.unmasked));
  const [behind, inFront] = [areaOf(control.bounds), areaOf(cover.bounds)];
  return (
    isControl(cover.node) &&
    shared >= OVERLAP_SHARE * Math.min(behind, inFront) &&
    Math.max(behind / inFront, coversWholly(cover, control) ? inFront / behind : 0) < BACKDROP_RATIO
  );
}

export function coveredControls({ screenNodes }: LayoutInput): Found[] {
  const takers = screenNodes.flatMap((screenNode, depth): Taker[] => {
    const by = inputTakerOf(screenNode.node);
    return by && areaOf(screenNode.unmasked) > 0 && screenNode.camera?.flat !== false
      ? [{ ...screenNode, depth, by }]
      : [];
  });
  return [...coversOf(takers)].flatMap(([control, all]): Found[] => {
    const { node } = control;
    if (!isControl(node) || isAnimated(node)) return [];
    // Input bubbles up from a control's own parts, unless one of them stops it.
    const covers = all
      .filter((cover) =>
        cover.node.isInside(node) ? cover.by === 'BlockInputEvents' : !isSwitchedByScript(cover.node, node),
      )
      .sort((a, b) => a.depth - b.depth);
    const blocker = covers.find((cover) => coversWholly(cover, control));
    // Behind a blocker, only that blocker counts as a rival.
    const rival = (blocker ? [blocker] : covers).find((cover) => overlaps(control, cover));
    const problems: Found[] = [];
    const report = (kind: Found['kind'], cover: Taker, message: string): number =>
      problems.push({
        ...problemAt(node, kind, message, looksMeant(control, cover)),
        other: cover.node.source?.id,
      });
    if (blocker)
      report('blocked', blocker, `The ${blocker.by} of ${blocker.node.path} covers it and takes its input.`);
    if (rival) report('overlap', rival, `${rival.node.path} overlaps it.`);
    return problems;
  });
}
