import type { NodeSpec } from '@cocos-mcp/contract';
import { slicedSprite, sprite, uiImage, uiNode } from './parts';

// The label takes the size of its text, so that it is never cut off in a resized button.
const Button = uiNode('Button', {
  size: [100, 40],
  components: {
    Sprite: slicedSprite('btn_normal'),
    Button: { target: '.', transition: 'SCALE', zoomScale: 0.95 },
  },
  children: [
    uiNode('Label', { components: { Label: { string: 'button', fontSize: 20, color: '#000000' } } }),
  ],
});

function toggle(name: string, box: string, mark: string, isChecked: boolean): NodeSpec {
  return uiNode(name, {
    size: [28, 28],
    components: { Sprite: sprite(box), Toggle: { target: '.', isChecked, checkMark: './Checkmark' } },
    children: [
      uiNode('Checkmark', { active: isChecked, size: [28, 28], components: { Sprite: sprite(mark) } }),
    ],
  });
}

const ToggleContainer = uiNode('ToggleContainer', {
  size: [152, 28],
  components: { ToggleContainer: {} },
  children: [-62, 0, 62].map((x, index) => ({
    ...toggle(`Toggle${index + 1}`, 'radio_button_off', 'radio_button_on', index === 0),
    position: [x, 0, 0],
  })),
});

const Slider = uiNode('Slider', {
  size: [300, 20],
  components: { Sprite: slicedSprite('scrollbar_bg'), Slider: { handle: './Handle', progress: 0.5 } },
  children: [
    uiNode('Handle', {
      size: [32, 32],
      components: { Sprite: sprite('radio_button_off'), Button: { target: '.' } },
    }),
  ],
});

const ProgressBar = uiNode('ProgressBar', {
  size: [300, 15],
  components: {
    Sprite: slicedSprite('progressbar_bg'),
    ProgressBar: { barSprite: './Bar', totalLength: 300, progress: 0.5 },
  },
  children: [
    uiNode('Bar', {
      position: [-150, 0, 0],
      size: [150, 15],
      anchor: [0, 0.5],
      components: { Sprite: slicedSprite('progressbar') },
    }),
  ],
});

/** The engine finds an EditBox's labels by their names. */
function editBoxLabel(name: 'TEXT_LABEL' | 'PLACEHOLDER_LABEL', string: string, color: string): NodeSpec {
  return uiNode(name, {
    active: string !== '',
    position: [-78, 20, 0],
    size: [158, 40],
    anchor: [0, 1],
    components: {
      Label: {
        overflow: 'CLAMP',
        string,
        color,
        fontSize: 20,
        horizontalAlign: 'LEFT',
        enableWrapText: false,
      },
    },
  });
}

const EditBox = uiNode('EditBox', {
  size: [160, 40],
  components: {
    Sprite: slicedSprite('editbox_bg'),
    EditBox: {
      inputMode: 'SINGLE_LINE',
      backgroundImage: uiImage('editbox_bg'),
      textLabel: './TEXT_LABEL',
      placeholderLabel: './PLACEHOLDER_LABEL',
    },
  },
  children: [
    editBoxLabel('TEXT_LABEL', '', '#ffffff'),
    editBoxLabel('PLACEHOLDER_LABEL', 'Enter text here...', '#bbbbbb'),
  ],
});

export const CONTROL_TEMPLATES: Record<string, NodeSpec> = {
  Button,
  Toggle: toggle('Toggle', 'toggle_normal', 'toggle_checkmark', true),
  ToggleContainer,
  Slider,
  ProgressBar,
  EditBox,
};
