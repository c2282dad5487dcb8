// Replays the first frames of a scene, in the engine's order, until nothing moves any more.

import type { Project } from '../project/project';
import { AXES, type Pair, type Rect } from '../space/bounds';
import type { SceneNode } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { arrange, arrangedChildren } from './arrange';
import {
  fitEditBoxLabels,
  settleScrollBar,
  settleScrollContent,
  showControlParts,
  startControl,
} from './controls';
import { camerasOf, type Fit, fitDesign, type UiCamera } from './screen';
import { fitToText, textOf } from './text';
import type { UiNode } from './ui-node';
import { buildUiTree } from './ui-tree';
import { ALL_EDGES, alignWidget, widgetTarget } from './widget';

export interface UiLayout {
  /** The window, in pixels. */
  resolution: Pair;
  /** What the window shows, in design units. */
  screen: Pair;
  /** Active nodes, in drawing order. */
  nodes: UiNode[];
  /** Empty for a prefab that has no Canvas. */
  cameras: UiCamera[];
  /** The root of a prefab that was laid out under a Canvas of ours. */
  wrappedRoot?: UiNode;
  /** The part of the screen that is clear of notches, where those were given. */
  safe?: Rect;
}

/** In a window's pixels. */
export type Insets = [top: number, right: number, bottom: number, left: number];

export interface LayoutOptions {
  safeArea?: Insets;
  /** Gives a text to show in place of a Label's or RichText's own. */
  translate?(node: SceneNode, text: string): string | undefined;
  /** Lays out only what decides the place of these nodes and of what is in them. */
  around?: SceneNode[];
}

const ALIGN_ALWAYS = 1;
const EMPTY_LAYOUT_SIZE: Pair = [300, 200];
/** Nested Layouts settle one level a frame; Widgets and Layouts that feed each other never do. */
const MAX_FRAMES = 30;

/** Runs once, and again whenever what it depends on has changed. Says whether it ran. */
type Update = () => boolean;

function update(inputs: () => number[], run: () => void): Update {
  let seen: number[] | undefined;
  return () => {
    const before = seen;
    if (before && inputs().every((value, index) => value === before[index])) return false;
    run();
    seen = inputs();
    return true;
  };
}

function widgetUpdate(node: UiNode, visible: Pair): Update[] {
  const widget = node.component('cc.Widget');
  if (!widget || !node.hasSize) return [];
  const target = widgetTarget(node, widget) ?? node;
  const always = widget.number('_alignMode') === ALIGN_ALWAYS;
  const inputs = (): number[] =>
    always ? [...node.position, ...node.size, ...target.position, ...target.size] : [];
  return [update(inputs, () => alignWidget(node, widget, visible))];
}

function layoutUpdate(node: UiNode): Update | undefined {
  const layout = node.component('cc.Layout');
  if (!layout || !node.hasSize) return undefined;
  if (node.size.every((length) => length === 0)) node.size = [...EMPTY_LAYOUT_SIZE];
  const members = [node, ...arrangedChildren(node)];
  return update(
    () => members.flatMap(({ size, sizeEstimated }) => [...size, Number(sizeEstimated)]),
    () => arrange(node, layout),
  );
}

function scrollUpdate(node: UiNode, layouts: Map<UiNode, Update>): Update[] {
  const scrollView = node.component('cc.ScrollView');
  const content = scrollView?.node('_content');
  if (!scrollView || !content) return [];
  const settle = (): void => {
    layouts.get(content)?.();
    settleScrollContent(scrollView);
  };
  return [update(() => [...content.size, ...(content.parent?.size ?? [])], settle)];
}

function contentUpdate(node: UiNode): Update[] {
  const [editBox, text] = [node.component('cc.EditBox'), textOf(node)];
  const size = (): number[] => [...node.size];
  if (editBox) return [update(size, () => fitEditBoxLabels(node, editBox))];
  return text ? [update(size, () => fitToText(node, text))] : [];
}

/** A SafeArea reaches for the window's edges, less the insets, and moves its anchor so that its children stay put. */
function fillSafeArea(node: UiNode, { visible, window }: Fit, insets: Insets): void {
  const widget = node.component('cc.Widget');
  if (!widget) return;
  // A symmetric one gives both ends of the longer side the larger inset.
  const mirrored =
    node.component('cc.SafeArea')?.value('_symmetric') === false ? -1 : Number(window[0] >= window[1]);
  alignWithAncestors(node, visible);
  const before: Pair = [...node.position];
  widget.set('_alignFlags', ALL_EDGES);
  ['_top', '_right', '_bottom', '_left'].forEach((margin, side) => {
    const axis = side % 2 === 0 ? 1 : 0;
    const inset = Math.max(insets[side] ?? 0, side % 2 === mirrored ? (insets[(side + 2) % 4] ?? 0) : 0);
    widget.set(margin, (visible[axis] - window[axis]) / 2 + inset);
  });
  alignWidget(node, widget, visible);
  for (const axis of AXES) node.anchor[axis] -= (node.position[axis] - before[axis]) / (node.size[axis] || 1);
}

function alignWithAncestors(node: UiNode, visible: Pair): void {
  if (node.parent) alignWithAncestors(node.parent, visible);
  const widget = node.component('cc.Widget');
  if (widget && node.hasSize) alignWidget(node, widget, visible);
}

function activeNodes(root: UiNode): UiNode[] {
  const nodes: UiNode[] = [];
  const visit = (node: UiNode): void => {
    if (!node.active) return;
    showControlParts(node);
    nodes.push(node);
    node.children.forEach(visit);
  };
  root.children.forEach(visit);
  return nodes;
}

function settle(nodes: UiNode[], fit: Fit, insets: Insets): void {
  const { visible } = fit;
  const runAll = (updates: Update[]): boolean => updates.filter((run) => run()).length > 0;
  for (const node of nodes) if (node.component('cc.Canvas')) alignWithAncestors(node, visible);
  nodes.forEach(startControl);
  for (const node of nodes) if (node.component('cc.SafeArea')) fillSafeArea(node, fit, insets);
  const layouts = new Map<UiNode, Update>();
  for (const node of nodes) {
    const arranged = layoutUpdate(node);
    if (arranged) layouts.set(node, arranged);
  }
  const scrolls = nodes.flatMap((node) => scrollUpdate(node, layouts));
  const contents = nodes.flatMap(contentUpdate);
  // Text is sized first: the engine starts from the size that Creator saved, which a file from elsewhere lacks.
  runAll([...contents, ...scrolls]);
  const frame = [
    ...nodes.flatMap((node) => widgetUpdate(node, visible)),
    ...layouts.values(),
    ...scrolls,
    ...contents,
  ];
  for (let count = 0; count < MAX_FRAMES && runAll(frame); count++);
  for (const node of nodes) {
    const scrollView = node.component('cc.ScrollView');
    if (scrollView) for (const axis of AXES) settleScrollBar(node, scrollView, axis);
  }
}

/**
 * Where the engine puts a document's UI when it starts in a window of the given size. Scripts do not run.
 * `shown` is switched on first, with its ancestors.
 */
export function layOut(
  project: Project,
  tree: SceneTree,
  resolution: Pair,
  shown?: SceneNode,
  { safeArea, translate, around }: LayoutOptions = {},
): UiLayout {
  const fit = fitDesign(project.settings.designResolution(), resolution);
  const { root, wrappedRoot, nodes: copies } = buildUiTree(project, tree, fit.visible, around);
  for (const [source, node] of translate ? copies : []) {
    const text = textOf(node);
    text?.set('_string', translate?.(source, text.text('_string')));
  }
  const focus = shown && copies.get(shown);
  for (let step = focus ?? copies.get(tree.root); step; step = step.parent) step.active = true;
  const active = activeNodes(root);
  const insets = (safeArea ?? [0, 0, 0, 0]).map(
    (pixels) => (pixels * fit.window[0]) / resolution[0],
  ) as Insets;
  settle(active, fit, insets);
  for (const node of active) node.place();
  const screen = wrappedRoot ? fit.visible : fit.window;
  const nodes = active.filter(({ source }) => source);
  const [top, right, bottom, left] = insets;
  const safe: Rect | undefined = safeArea && [
    left,
    bottom,
    screen[0] - left - right,
    screen[1] - top - bottom,
  ];
  return {
    resolution,
    screen,
    nodes,
    cameras: wrappedRoot ? [] : camerasOf(nodes, screen),
    wrappedRoot,
    safe,
  };
}
