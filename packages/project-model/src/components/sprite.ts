import type { Fields, SceneComponent } from '../tree/objects';
import { assetUuidOf, valueAt } from '../tree/values';
import type { Behaviours, Edit, Named } from './behaviour';

const SIZE_MODE = { custom: 0, trimmed: 1, raw: 2 };
const TRANSITION = { color: 1, sprite: 2 };

/** The size that a Sprite gives its node, unless its size is custom. */
function frameSize({ fields }: SceneComponent, { project }: Edit): Fields | undefined {
  const { _sizeMode: mode, _spriteFrame: frame } = fields;
  const uuid = assetUuidOf(frame);
  const data = mode === SIZE_MODE.custom || !uuid ? undefined : project.assets.byUuid(uuid)?.userData;
  const [width, height] =
    mode === SIZE_MODE.raw ? [data?.rawWidth, data?.rawHeight] : [data?.width, data?.height];
  return typeof width === 'number' && typeof height === 'number'
    ? { __type__: 'cc.Size', width, height }
    : undefined;
}

/** A Sprite whose node is given another size than its frame's stops following the frame. */
export function keepCustomSize({ node, fields }: SceneComponent, edit: Edit): void {
  const sprite = node.component('cc.Sprite');
  const size = sprite && frameSize(sprite, edit);
  if (size && ['width', 'height'].some((side) => size[side] !== valueAt(fields._contentSize, [side])))
    edit.set(sprite, 'sizeMode', SIZE_MODE.custom);
}

function fitNodeToFrame(sprite: SceneComponent, changed: string[], edit: Edit): void {
  if (!changed.includes('_spriteFrame') && !changed.includes('_sizeMode')) return;
  const size = frameSize(sprite, edit);
  const transform = sprite.node.component('cc.UITransform');
  if (size && transform) edit.set(transform, 'contentSize', size);
}

/** A Button paints its Sprite when the game starts, so the editor keeps its normal state in step. */
function tellButton({ node, fields }: SceneComponent, changed: string[], edit: Edit, named: Named): void {
  for (const button of [node, node.parent].flatMap((each) => each?.component('cc.Button') ?? [])) {
    const { _target: target, _transition: transition, _interactable: interactable } = button.fields;
    if ((target ?? button.node) !== node || !interactable) continue;
    const follow = (field: string, property: string): void => {
      if (changed.includes(field) && fields[field] && !named(button).includes(`_${property}`))
        edit.set(button, property, fields[field]);
    };
    if (transition === TRANSITION.color) follow('_color', 'normalColor');
    if (transition === TRANSITION.sprite) follow('_spriteFrame', 'normalSprite');
  }
}

export const sprite: Behaviours = { 'cc.Sprite': { afterSet: fitNodeToFrame, followUp: tellButton } };
