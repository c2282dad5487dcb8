import { type Fields, SceneComponent } from '../tree/objects';
import type { Behaviours, Edit } from './behaviour';
import { withEffect } from './conversions';
import { keepCustomSize } from './sprite';

const PROGRESS_MODE = { horizontal: 0, vertical: 1, filled: 2 };

/** A ProgressBar sizes its bar only when it is set, not when it loads. */
function showProgress({ fields }: SceneComponent, changed: string[], edit: Edit): void {
  const {
    _barSprite: bar,
    _mode: mode,
    _totalLength: total,
    _progress: progress,
    _reverse: reverse,
  } = fields;
  if (!changed.includes('_progress') && !changed.includes('_totalLength')) return;
  const transform = bar instanceof SceneComponent && bar.node.component('cc.UITransform');
  if (!transform) return;
  const length = Number(total) * Number(progress);
  if (mode === PROGRESS_MODE.filled) {
    edit.set(bar, 'fillRange', Math.max(-1, Math.min(1, length)) * (reverse ? -1 : 1));
    return;
  }
  const side = mode === PROGRESS_MODE.vertical ? 'height' : 'width';
  edit.set(transform, 'contentSize', { ...(transform.fields._contentSize as Fields), [side]: length });
  keepCustomSize(transform, edit);
}

export const controls: Behaviours = {
  'cc.EditBox': {
    inLabel: {
      names: { placeholder: 'string' },
      label: ({ fields }) => fields._placeholderLabel,
      advice: 'Set placeholderLabel first, or start from the EditBox template.',
    },
  },
  'cc.PageView': {
    setters: {
      direction: withEffect('_direction', (way) => ({ horizontal: way === 0, vertical: way !== 0 })),
    },
  },
  'cc.ProgressBar': { afterSet: showProgress },
};
