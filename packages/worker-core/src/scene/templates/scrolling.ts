import type { NodeSpec } from '@cocos-mcp/contract';
import { FILL_PARENT, pinnedTo, slicedSprite, uiImage, uiNode } from './parts';

/** The window on the content. It follows its parent's size. */
function view(size: [number, number], content: NodeSpec): NodeSpec {
  return uiNode('view', {
    size,
    components: { Mask: {}, Widget: FILL_PARENT },
    children: [uiNode('content', content)],
  });
}

const ScrollView = uiNode('ScrollView', {
  size: [240, 250],
  components: {
    Sprite: slicedSprite('panel'),
    ScrollView: {
      horizontal: false,
      brake: 0.75,
      bounceDuration: 0.23,
      content: './view/content',
      verticalScrollBar: './scrollBar',
    },
  },
  children: [
    view([240, 250], { position: [0, 125, 0], size: [220, 400], anchor: [0.5, 1] }),
    uiNode('scrollBar', {
      position: [120, 0, 0],
      size: [12, 250],
      anchor: [1, 0.5],
      components: {
        Sprite: slicedSprite('scrollbar_vertical_bg'),
        Widget: pinnedTo('Top', 'Bottom', 'Right'),
        // Only a setter of the running engine fills in _scrollView, and the bar stays still without it.
        ScrollBar: { direction: 'VERTICAL', handle: './bar', _scrollView: '..' },
      },
      children: [
        uiNode('bar', {
          position: [-11, -31.25, 0],
          size: [10, 156.25],
          anchor: [0, 0],
          components: { Sprite: slicedSprite('scrollbar_vertical') },
        }),
      ],
    }),
  ],
});

const PageView = uiNode('PageView', {
  size: [500, 300],
  components: { PageView: { content: './view/content', indicator: './indicator' } },
  children: [
    view([500, 300], {
      position: [-250, 0, 0],
      size: [1500, 300],
      anchor: [0, 0.5],
      components: { Layout: { type: 'HORIZONTAL', resizeMode: 'CONTAINER' } },
      children: ['#c77373', '#615dc8', '#35d89c'].map((color, index) =>
        uiNode(`page${index + 1}`, {
          position: [250 + index * 500, 0, 0],
          size: [500, 300],
          components: { Sprite: slicedSprite('panel', { color }) },
        }),
      ),
    }),
    uiNode('indicator', {
      position: [0, -130, 0],
      size: [500, 40],
      components: {
        Widget: pinnedTo('Bottom'),
        PageViewIndicator: { spriteFrame: uiImage('radio_button_off'), cellSize: [12, 12], spacing: 10 },
      },
    }),
  ],
});

export const SCROLLING_TEMPLATES: Record<string, NodeSpec> = { ScrollView, PageView };
