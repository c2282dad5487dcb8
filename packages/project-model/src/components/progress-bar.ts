import type { Axis, Pair } from '../space/bounds';
import { SceneComponent } from '../tree/objects';
import type { Behaviours, Edit, Ignored, Named, Overwrite } from './behaviour';
import { anchoring, moveTo, partAt, placing, rectOf, resizeTo, SIDES } from './parts';

const MODE = { vertical: 1, filled: 2 };
const FILLED_SPRITE = 3;

const axisOf = ({ fields }: SceneComponent): Axis => (fields._mode === MODE.vertical ? 1 : 0);

/** The editor sizes the bar as soon as the progress is set. */
function showProgress(progressBar: SceneComponent, edit: Edit): void {
  const {
    _barSprite: bar,
    _mode: mode,
    _totalLength: total,
    _progress: progress,
    _reverse,
  } = progressBar.fields;
  if (!(bar instanceof SceneComponent)) return;
  const length = Number(total) * Number(progress);
  if (mode === MODE.filled)
    edit.set(bar, 'fillRange', Math.max(-1, Math.min(1, length)) * (_reverse ? -1 : 1));
  else resizeTo(bar.node, rectOf(bar.node).size.with(axisOf(progressBar), length) as Pair, edit);
}

/** A new bar that spans its node goes on doing so. */
function stretchBar(progressBar: SceneComponent, growth: Pair, edit: Edit, named: Named): void {
  const { node, fields } = progressBar;
  const bar = partAt(fields._barSprite);
  const { size, anchor } = rectOf(node);
  const spans = fields._mode === 0 && !fields._reverse && fields._totalLength === size[0] - growth[0];
  if (bar?.parent !== node || !spans || !edit.isNew(bar) || named(progressBar).includes('_totalLength'))
    return;
  edit.set(progressBar, 'totalLength', size[0]);
  resizeTo(bar, [size[0] * Number(fields._progress), rectOf(bar).size[1] + growth[1]], edit);
  moveTo(bar, [-anchor[0] * size[0], (0.5 - anchor[1]) * size[1]], edit);
}

function inBar(progressBar: SceneComponent): Overwrite[] {
  const { _barSprite: bar, _mode: mode, _reverse: reverse } = progressBar.fields;
  if (!(bar instanceof SceneComponent) || mismatchedBar(progressBar).length > 0) return [];
  const cure = 'Set its progress or totalLength.';
  if (mode === MODE.filled) return [{ target: bar, field: '_fillRange', cure }];
  const axis = axisOf(progressBar);
  return [
    ...placing(bar.node, [SIDES[axis]], cure),
    anchoring(bar.node, [0.5, 0.5].with(axis, reverse ? 1 : 0) as Pair, 'Set its mode or reverse.'),
  ];
}

function mismatchedBar({ fields }: SceneComponent): Ignored[] {
  const { _barSprite: bar, _mode: mode } = fields;
  if (!(bar instanceof SceneComponent) || (mode === MODE.filled) === (bar.fields._type === FILLED_SPRITE))
    return [];
  const message = "Its bar never moves. Make both its mode and its barSprite's type FILLED, or neither.";
  return [{ field: '_mode', message }];
}

export const progressBar: Behaviours = {
  'cc.ProgressBar': {
    afterSet(bar, changed, edit) {
      if (changed.includes('_progress') || changed.includes('_totalLength')) showProgress(bar, edit);
    },
    afterResize: stretchBar,
    overwrites: inBar,
    ignores: mismatchedBar,
  },
};
