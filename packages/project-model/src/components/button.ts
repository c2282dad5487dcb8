import type { SceneComponent, SceneNode } from '../tree/objects';
import type { Behaviour, Behaviours, Edit, Named, Overwrite } from './behaviour';
import { componentsAbove, partAt } from './parts';
import { showFrame } from './sprite-frame';

const TRANSITION = { color: 1, sprite: 2 };
const STATES = ['normal', 'pressed', 'hover', 'disabled'];

const targetOf = (button: SceneComponent): SceneNode => partAt(button.fields._target) ?? button.node;
const stateOf = ({ fields }: SceneComponent): string => (fields._interactable ? 'normal' : 'disabled');

function rendererOf(button: SceneComponent): SceneComponent | undefined {
  const target = targetOf(button);
  return target.component('cc.Sprite') ?? target.component('cc.Label');
}

/** The editor keeps a Button's present state in step with the colour and the frame of its target. */
export function paintsForButton(renderer: SceneComponent, changed: string[], edit: Edit, named: Named): void {
  const { node, fields } = renderer;
  for (const button of componentsAbove(node)) {
    if (!['cc.Button', 'cc.Toggle'].includes(button.type) || targetOf(button) !== node) continue;
    const follow = (field: string, kind: string): void => {
      const property = `${stateOf(button)}${kind}`;
      if (changed.includes(field) && fields[field] && !named(button).includes(`_${property}`))
        edit.set(button, property, fields[field]);
    };
    if (button.fields._transition === TRANSITION.color) follow('_color', 'Color');
    if (button.fields._transition === TRANSITION.sprite) follow('_spriteFrame', 'Sprite');
  }
}

/** A look that an earlier op gave the target was not meant for the state that the Button now leaves. */
function takeBackLooks(button: SceneComponent, edit: Edit, named: Named): void {
  if (edit.isNew(button)) return;
  for (const property of ['normalColor', 'normalSprite', 'disabledColor', 'disabledSprite'])
    if (!edit.wasAsked(button, `_${property}`) && !named(button).includes(`_${property}`))
      edit.set(button, property, edit.readBefore(button, property));
}

/** At start the engine applies only the normal colour: any other look of a state has to be saved in the target. */
function showState(button: SceneComponent, changed: string[], edit: Edit, named: Named): void {
  const { node, fields } = button;
  const state = stateOf(button);
  if (changed.includes('_normalSprite') && fields._normalSprite)
    showFrame(node.component('cc.Sprite'), fields._normalSprite, edit, named);
  if (!changed.some((field) => /^_(transition|interactable|(normal|disabled)(Color|Sprite))$/.test(field)))
    return;
  const renderer = rendererOf(button);
  const hasOwnLook = (field: string): boolean =>
    changed.some((each) => /^_(transition|interactable)$/.test(each)) &&
    renderer !== undefined &&
    edit.wasAsked(renderer, field);
  if (hasOwnLook('_color') || hasOwnLook('_spriteFrame')) takeBackLooks(button, edit, named);
  const isTinted = fields._transition === TRANSITION.color && !hasOwnLook('_color');
  if (isTinted && renderer && !named(renderer).includes('_color'))
    edit.set(renderer, 'color', fields[`_${state}Color`]);
  if (fields._transition === TRANSITION.sprite && fields[`_${state}Sprite`] && !hasOwnLook('_spriteFrame'))
    showFrame(targetOf(button).component('cc.Sprite'), fields[`_${state}Sprite`], edit, named);
}

function normalColor(button: SceneComponent): Overwrite[] {
  const { _transition: transition, _interactable: interactable, _normalColor: value } = button.fields;
  return transition === TRANSITION.color && interactable
    ? [{ target: rendererOf(button), field: '_color', value, cure: 'Set its normalColor.' }]
    : [];
}

export const BUTTON: Behaviour = {
  followUp: showState,
  overwrites: normalColor,
  switches: [
    { properties: STATES.map((state) => `${state}Color`), toggle: 'transition', on: ['COLOR'] },
    { properties: STATES.slice(1).map((state) => `${state}Sprite`), toggle: 'transition', on: ['SPRITE'] },
    { properties: ['zoomScale'], toggle: 'transition', on: ['SCALE'] },
    { properties: ['duration'], toggle: 'transition', on: ['COLOR', 'SCALE'] },
  ],
};

export const button: Behaviours = { 'cc.Button': BUTTON };
