// How controls place, size and show their own parts when a scene starts.
import { AXES, type Axis } from '../space/bounds';
import type { UiComponent, UiNode } from './ui-node';

const FILLED_BAR = 2;
const FILLED_SPRITE = 3;
const COLOR_TRANSITION = 1;
const FREE_PAGES = 1;
const EDIT_BOX_INDENT = 2;

const clamp01 = (value: number): number => Math.min(1, Math.max(0, value));
const axisOf = (component: UiComponent, field: string = '_direction'): Axis =>
  component.number(field) === 1 ? 1 : 0;

function fillProgressBar(progressBar: UiComponent): void {
  const bar = progressBar.node('_barSprite');
  const sprite = bar?.component('cc.Sprite');
  if (!bar || !sprite) return;
  const total = progressBar.number('_totalLength');
  const length = total * clamp01(progressBar.number('_progress'));
  const reverse = progressBar.flag('_reverse');
  const filled = sprite.number('_type') === FILLED_SPRITE;
  if (filled !== (progressBar.number('_mode') === FILLED_BAR)) return;
  if (filled) {
    sprite.set('_fillRange', reverse ? -length : length);
    return;
  }
  const along = axisOf(progressBar, '_mode');
  for (const axis of AXES) {
    const anchor = axis === along ? Number(reverse) : 0.5;
    bar.position[axis] += (anchor - bar.anchor[axis]) * (axis === along ? total : bar.size[axis]);
    bar.anchor[axis] = anchor;
  }
  bar.size[along] = length;
}

function placeSliderHandle(node: UiNode, slider: UiComponent): void {
  const handle = slider.node('_handle');
  const axis = axisOf(slider);
  if (handle) handle.position[axis] = (slider.number('_progress') - node.anchor[axis]) * node.size[axis];
}

export function fitEditBoxLabels(node: UiNode, editBox: UiComponent): void {
  const [width, height] = node.size;
  for (const label of [editBox.node('_textLabel'), editBox.node('_placeholderLabel')]) {
    if (!label) continue;
    label.size = [width - EDIT_BOX_INDENT, height];
    label.position = [EDIT_BOX_INDENT - node.anchor[0] * width, (1 - node.anchor[1]) * height];
  }
}

/** A PageView of free-sized pages pads its content so that the first and last page can reach the middle. */
function padPages(pageView: UiComponent): void {
  const content = pageView.node('_content');
  const axis = axisOf(pageView);
  pageView.set('horizontal', axis === 0);
  pageView.set('vertical', axis === 1);
  const layout = content?.component('cc.Layout');
  if (!content?.parent || !layout || pageView.number('_sizeMode') !== FREE_PAGES) return;
  const room = content.parent.size[axis];
  const [first, last] = [content.children[0], content.children.at(-1)];
  if (first) layout.set(axis === 0 ? '_paddingLeft' : '_paddingTop', (room - first.size[axis]) / 2);
  if (last) layout.set(axis === 0 ? '_paddingRight' : '_paddingBottom', (room - last.size[axis]) / 2);
}

/** The indicator gets a dot for each page, and shrinks round them. */
function fitPageIndicator(pageView: UiComponent): void {
  const node = pageView.node('_indicator');
  const indicator = node?.component('cc.PageViewIndicator');
  if (!node || !indicator) return;
  const axis = axisOf(indicator);
  const pages = pageView.node('_content')?.children.length ?? 0;
  node.size[axis] = pages * indicator.pair('_cellSize')[axis] + (pages - 1) * indicator.number('spacing');
}

/** Toggles and edit boxes switch nodes on and off, so this comes before anything is placed. */
export function showControlParts(node: UiNode): void {
  // Old files keep the pieces of a RichText, which the engine makes anew.
  if (node.component('cc.RichText'))
    for (const child of node.children) child.active &&= !child.name.startsWith('RICHTEXT_');
  const toggle = node.component('cc.Toggle');
  const checkMark = toggle?.node('_checkMark');
  if (toggle && checkMark) checkMark.active = toggle.flag('_isChecked');
  const editBox = node.component('cc.EditBox');
  if (!editBox) return;
  const text = editBox.text('_string');
  const [label, placeholder] = [editBox.node('_textLabel'), editBox.node('_placeholderLabel')];
  label
    ?.component('cc.Label')
    ?.set('_string', editBox.number('_inputFlag') === 0 ? '●'.repeat(text.length) : text);
  if (label) label.active = text !== '';
  if (placeholder) placeholder.active = text === '';
}

export function startControl(node: UiNode): void {
  const progressBar = node.component('cc.ProgressBar');
  if (progressBar) fillProgressBar(progressBar);
  const slider = node.component('cc.Slider');
  if (slider) placeSliderHandle(node, slider);
  const pageView = node.component('cc.PageView');
  if (pageView) {
    padPages(pageView);
    fitPageIndicator(pageView);
  }
  const button = node.component('cc.Button');
  if (button?.number('_transition') === COLOR_TRANSITION && button.flag('_interactable')) {
    const target = button.node('_target') ?? node;
    target.component('cc.UIRenderer')?.set('_color', button.value('_normalColor'));
  }
}

/** Small content sits at the top left of its view, and large content may leave no gap. */
export function settleScrollContent(scrollView: UiComponent): void {
  const content = scrollView.node('_content');
  const view = content?.parent;
  if (!content || !view?.hasSize) return;
  for (const axis of AXES) {
    const gap =
      content.position[axis] -
      content.anchor[axis] * content.size[axis] +
      view.anchor[axis] * view.size[axis];
    const spare = view.size[axis] - content.size[axis];
    if (spare <= 0) content.position[axis] += Math.min(0, Math.max(spare, gap)) - gap;
    else if (scrollView.flag(axis === 0 ? 'horizontal' : 'vertical'))
      content.position[axis] += (axis === 0 ? 0 : spare) - gap;
  }
  if (content.sizeEstimated || view.sizeEstimated) content.placeEstimated = true;
}

/** Sizes and places a scroll bar's handle, and hides a bar that has nothing to show. */
export function settleScrollBar(node: UiNode, scrollView: UiComponent, axis: Axis): void {
  const bar = scrollView.node(axis === 0 ? '_horizontalScrollBar' : '_verticalScrollBar');
  const scrollBar = bar?.component('cc.ScrollBar');
  const handle = scrollBar?.node('_handle');
  const content = scrollView.node('_content');
  if (!bar || !scrollBar || !handle || !content) return;
  const spare = content.size[axis] - node.size[axis];
  if (scrollBar.flag('_enableAutoHide') || spare <= 0) bar.opacity = 0;
  if (spare <= 0) return;
  let scrolled = node.localRect()[axis] - content.localRect()[axis];
  for (let step: UiNode | undefined = content; step && step !== node; step = step.parent)
    scrolled -= step.position[axis];
  const across = axis === 0 ? 1 : 0;
  handle.anchor = [0, 0];
  handle.size[axis] = (bar.size[axis] * node.size[axis]) / content.size[axis];
  const [left, bottom] = bar.localRect();
  handle.position = [left, bottom];
  handle.position[axis] += (bar.size[axis] - handle.size[axis]) * clamp01(scrolled / spare);
  handle.position[across] += (bar.size[across] - handle.size[across]) / 2;
  handle.sizeEstimated ||= content.sizeEstimated;
}
