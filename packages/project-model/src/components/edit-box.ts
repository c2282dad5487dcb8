import { type Fields, SceneComponent, type Value } from '../tree/objects';
import type { Behaviours, Overwrite } from './behaviour';
import { partAt, placing } from './parts';
import { showFrame } from './sprite-frame';

const ANY_LINES = 0;
const SLICED = 1;
const TOP = 0;

function inLabel(label: Value, isShown: boolean, { _inputMode: mode }: Fields): Overwrite[] {
  if (!(label instanceof SceneComponent)) return [];
  return [
    ...placing(label.node, ['x', 'y', 'width', 'height'], "Resize the EditBox's node."),
    { target: label.node, field: '_active', value: isShown, cure: 'Set its string.' },
    { target: label, field: '_enableWrapText', value: mode === ANY_LINES, cure: 'Set its inputMode.' },
  ];
}

function inParts({ node, fields }: SceneComponent): Overwrite[] {
  const sprite = node.component('cc.Sprite');
  const text = partAt(fields._textLabel)?.component('cc.Label');
  const multiline = fields._inputMode === ANY_LINES ? text : undefined;
  return [
    {
      target: sprite,
      field: '_spriteFrame',
      value: fields._backgroundImage,
      cure: 'Set its backgroundImage.',
    },
    { target: sprite, field: '_type', value: SLICED, cure: 'Put the image on a node of its own.' },
    { target: text, field: '_string', value: fields._string, cure: 'Set its string.' },
    { target: multiline, field: '_verticalAlign', value: TOP, cure: 'Set its inputMode.' },
    ...inLabel(fields._textLabel, fields._string !== '', fields),
    ...inLabel(fields._placeholderLabel, fields._string === '', fields),
  ];
}

export const editBox: Behaviours = {
  'cc.EditBox': {
    inLabel: {
      names: { placeholder: 'string' },
      label: ({ fields }) => fields._placeholderLabel,
      advice: 'Set placeholderLabel first, or start from the EditBox template.',
    },
    followUp({ node, fields }, changed, edit, named) {
      if (changed.includes('_backgroundImage'))
        showFrame(node.component('cc.Sprite'), fields._backgroundImage, edit, named);
    },
    overwrites: inParts,
  },
};
