// What follows from a Sprite's frame, whichever component sets it.
import type { Fields, SceneComponent, Value } from '../tree/objects';
import { assetUuidOf, valueAt } from '../tree/values';
import type { Edit, Named } from './behaviour';

const SIZE_MODE = { custom: 0, trimmed: 1, raw: 2 };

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

export function fitNodeToFrame(sprite: SceneComponent, edit: Edit): void {
  const size = frameSize(sprite, edit);
  const transform = sprite.node.component('cc.UITransform');
  if (size && transform) edit.set(transform, 'contentSize', size);
}

/** The sheet that the frame is cut from. A Sprite with no frame keeps its atlas, for scripts to pick from. */
export function followAtlas(sprite: SceneComponent, edit: Edit): void {
  const frame = edit.project.assets.byUuid(assetUuidOf(sprite.fields._spriteFrame) ?? '');
  if (!frame) return;
  const sheet = frame.parent?.type === 'cc.SpriteAtlas' ? frame.parent : undefined;
  edit.set(sprite, 'spriteAtlas', sheet ? { __uuid__: sheet.uuid, __expectedType__: sheet.type } : null);
}

/** Gives a Sprite a frame on behalf of a control, unless the call gives it one itself. */
export function showFrame(sprite: SceneComponent | undefined, frame: Value, edit: Edit, named: Named): void {
  if (
    !sprite ||
    named(sprite).includes('_spriteFrame') ||
    assetUuidOf(sprite.fields._spriteFrame) === assetUuidOf(frame)
  )
    return;
  edit.set(sprite, 'spriteFrame', frame);
  followAtlas(sprite, edit);
  const transform = sprite.node.component('cc.UITransform');
  if (transform && named(transform).includes('_contentSize')) keepCustomSize(transform, edit);
  else fitNodeToFrame(sprite, edit);
}
