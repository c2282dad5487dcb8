import type { Axis, Pair } from '../space/bounds';
import type { SceneComponent } from '../tree/objects';
import type { Behaviours, Edit } from './behaviour';
import { COORDINATES, moveTo, partAt, placing, rectOf, resizeTo } from './parts';

const axisOf = ({ fields }: SceneComponent): Axis => (fields._direction === 1 ? 1 : 0);

/** The editor turns the track on its side, and puts the handle on it. */
function turn(slider: SceneComponent, changed: string[], edit: Edit): void {
  if (!changed.includes('_direction')) return;
  const { node, fields } = slider;
  resizeTo(node, rectOf(node).size.toReversed() as Pair, edit);
  const [handle, axis, { size, anchor }] = [partAt(fields._handle), axisOf(slider), rectOf(node)];
  if (handle)
    moveTo(handle, [0, 0].with(axis, (Number(fields._progress) - anchor[axis]) * size[axis]) as Pair, edit);
}

export const slider: Behaviours = {
  'cc.Slider': {
    afterSet: turn,
    overwrites: (track) =>
      placing(partAt(track.fields._handle), [COORDINATES[axisOf(track)]], 'Set its progress.'),
  },
};
