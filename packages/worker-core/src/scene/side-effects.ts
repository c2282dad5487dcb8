import {
  assetUuidOf,
  type Fields,
  SceneComponent,
  type SceneObject,
  sameValue,
} from '@cocos-mcp/project-model/tree';
import type { SceneEdit } from './scene-edit';

const SIZE_MODE = { custom: 0, trimmed: 1, raw: 2 };
const PROGRESS_MODE = { horizontal: 0, vertical: 1, filled: 2 };

/** The size that a Sprite gives its node, unless its size is custom. */
function frameSize(edit: SceneEdit, sprite: SceneComponent): Fields | undefined {
  const { _sizeMode: mode, _spriteFrame: frame } = sprite.fields;
  const uuid = assetUuidOf(frame);
  const data = mode === SIZE_MODE.custom || !uuid ? undefined : edit.project.assets.byUuid(uuid)?.userData;
  const [width, height] =
    mode === SIZE_MODE.raw ? [data?.rawWidth, data?.rawHeight] : [data?.width, data?.height];
  return typeof width === 'number' && typeof height === 'number'
    ? { __type__: 'cc.Size', width, height }
    : undefined;
}

function fitNodeToFrame(edit: SceneEdit, sprite: SceneComponent): void {
  const size = frameSize(edit, sprite);
  const transform = sprite.node.component('cc.UITransform');
  if (size && transform) edit.set(transform, 'contentSize', size);
}

function keepCustomSize(edit: SceneEdit, transform: SceneComponent): void {
  const sprite = transform.node.component('cc.Sprite');
  const size = sprite && frameSize(edit, sprite);
  if (sprite && size && !sameValue(size, transform.fields._contentSize))
    edit.set(sprite, 'sizeMode', SIZE_MODE.custom);
}

/** A ProgressBar sizes its bar only when it is set, not when it loads. */
function showProgress(edit: SceneEdit, progressBar: SceneComponent): void {
  const {
    _barSprite: bar,
    _mode: mode,
    _totalLength: total,
    _progress: progress,
    _reverse: reverse,
  } = progressBar.fields;
  const transform = bar instanceof SceneComponent ? bar.node.component('cc.UITransform') : undefined;
  if (!transform) return;
  const length = Number(total) * Number(progress);
  if (mode === PROGRESS_MODE.filled) {
    edit.set(bar as SceneComponent, 'fillRange', Math.max(-1, Math.min(1, length)) * (reverse ? -1 : 1));
    return;
  }
  const side = mode === PROGRESS_MODE.vertical ? 'height' : 'width';
  edit.set(transform, 'contentSize', { ...(transform.fields._contentSize as Fields), [side]: length });
  keepCustomSize(edit, transform);
}

/** What the editor does to other objects once a property has changed. */
export function applySideEffects(edit: SceneEdit, target: SceneObject, fields: readonly string[]): void {
  if (!(target instanceof SceneComponent)) return;
  const changed = (...names: string[]): boolean => names.some((name) => fields.includes(name));
  if (target.type === 'cc.Sprite' && changed('_spriteFrame', '_sizeMode')) fitNodeToFrame(edit, target);
  if (target.type === 'cc.UITransform' && changed('_contentSize')) keepCustomSize(edit, target);
  if (target.type === 'cc.ProgressBar' && changed('_progress', '_totalLength')) showProgress(edit, target);
}
