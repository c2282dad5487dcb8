import { textOf } from './text';
import type { UiNode } from './ui-node';

const CONTROLS = ['cc.Button', 'cc.Slider', 'cc.EditBox'];

export function isControl(node: UiNode): boolean {
  return CONTROLS.some((type) => node.component(type));
}

/** It draws something, or takes input. */
export function isForPlayers(node: UiNode): boolean {
  const text = textOf(node);
  const draws = text
    ? text.text('_string').trim() !== ''
    : node.component('cc.UIRenderer') && !node.component('cc.Mask');
  return draws || isControl(node);
}

/** A clip may bring it into view or give it a frame. One on a Canvas would excuse everything, so it does not count. */
export function isAnimated(node: UiNode): boolean {
  return node.closest((step) => step.component('cc.Animation') && !step.component('cc.Canvas')) !== undefined;
}

/** A script may slide it into a Mask: one sits on the Mask's node, or holds a node between the two. */
export function isMovedByScript(node: UiNode, mask: UiNode): boolean {
  const carrier = node.parent?.closest((step) => step === mask || step.usedByScript);
  return carrier?.usedByScript === true || (!isControl(node) && node.usedByScript);
}

/** A script holds it or sits on it, or does so with a node above it. As with a clip, a Canvas does not count. */
export function isScripted(node: UiNode): boolean {
  return node.closest((step) => step.usedByScript && !step.component('cc.Canvas')) !== undefined;
}
