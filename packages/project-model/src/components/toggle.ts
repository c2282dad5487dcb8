import type { SceneComponent, SceneNode } from '../tree/objects';
import type { Behaviours, Edit, Overwrite } from './behaviour';
import { BUTTON } from './button';
import { partAt } from './parts';

const isChecked = ({ fields }: SceneComponent): boolean => fields._isChecked === true;

/** The Toggles of a node's ToggleContainer. */
function groupOn(node: SceneNode | undefined): SceneComponent[] {
  if (!node?.component('cc.ToggleContainer')?.enabled) return [];
  return node.children
    .flatMap((child) => child.component('cc.Toggle') ?? [])
    .filter(({ enabled }) => enabled);
}

function showMark(toggle: SceneComponent, edit: Edit): void {
  const mark = partAt(toggle.fields._checkMark);
  if (mark && mark !== toggle.node) edit.set(mark, 'active', isChecked(toggle));
}

function check(toggle: SceneComponent, changed: string[], edit: Edit): void {
  if (!changed.includes('_isChecked')) return;
  showMark(toggle, edit);
  for (const other of isChecked(toggle) && toggle.enabled ? groupOn(toggle.node.parent) : []) {
    if (other === toggle || !isChecked(other)) continue;
    edit.set(other, 'isChecked', false);
    showMark(other, edit);
  }
}

/** The first checked Toggle stays so. With none, the first is checked, unless the group may be all off. */
function oneChecked({ node, fields }: SceneComponent): Overwrite[] {
  const toggles = groupOn(node);
  const checked = toggles.find(isChecked);
  const chosen = checked ?? (fields._allowSwitchOff ? undefined : toggles[0]);
  const cure = checked ? `Uncheck ${checked.node.name}.` : 'Check another Toggle, or set allowSwitchOff.';
  return toggles.map((target) => ({ target, field: '_isChecked', value: target === chosen, cure }));
}

export const toggle: Behaviours = {
  'cc.Toggle': {
    ...BUTTON,
    afterSet: check,
    overwrites: (box) => [
      ...(BUTTON.overwrites?.(box) ?? []),
      {
        target: partAt(box.fields._checkMark),
        field: '_active',
        value: isChecked(box),
        cure: 'Set isChecked.',
      },
    ],
  },
  'cc.ToggleContainer': {
    overwrites: oneChecked,
    ignores({ node }) {
      const [first, ...others] = groupOn(node).filter(isChecked);
      if (!first || others.length === 0) return [];
      const message = `Only ${first.node.name} stays checked as the game starts. Uncheck it, or ${others.map((other) => other.node.name).join(', ')}.`;
      return [{ field: '_allowSwitchOff', message }];
    },
  },
};
