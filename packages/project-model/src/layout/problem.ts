import type { UiNode } from './ui-node';

export type LayoutProblemKind = 'off_screen' | 'not_rendered' | 'blocked' | 'overlap' | 'zero_size';

export interface LayoutProblem {
  kind: LayoutProblemKind;
  node: UiNode;
  message: string;
  /** What blocks or overlaps the node. */
  other?: UiNode;
}

const CONTROLS = ['cc.Button', 'cc.Slider', 'cc.EditBox'];

export function isControl(node: UiNode): boolean {
  return CONTROLS.some((type) => node.component(type));
}

/** A clip may bring it into view or give it a frame. One on a Canvas would excuse everything, so it does not count. */
export function isAnimated(node: UiNode): boolean {
  return node.closest((step) => step.component('cc.Animation') && !step.component('cc.Canvas')) !== undefined;
}
