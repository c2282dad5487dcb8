// What has to follow once all the values for a node are set, if those values are to take effect.
import { didYouMean } from '@cocos-mcp/contract';
import { isJsonObject, jsonAt } from '@cocos-mcp/project-model';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { eulerOfQuaternion, quaternionOfEuler, rotationsAgree } from '@cocos-mcp/project-model/space';
import {
  assetUuidOf,
  type Fields,
  nodeOf,
  SceneComponent,
  type SceneObject,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { shortClassName } from '../lookup/names';
import { wrongValue } from '../values/parse-scalars';
import type { SceneEdit } from './scene-edit';

/** By saved field. What the call named is never overruled here. */
export interface Asked {
  named(object: SceneObject): string[];
  /** Of the object in question. */
  changed: string[];
}

const TRANSITION = { color: 1, sprite: 2 };
const MARGINS = ['top', 'bottom', 'left', 'right', 'horizontalCenter', 'verticalCenter'];

/** By class: a property, and the switch and position of it without which the engine ignores the property. */
const SWITCHES = new Map<string, [property: string, toggle: string, on: boolean][]>([
  ['cc.DistanceJoint2D', [['maxLength', 'autoCalcDistance', false]]],
  [
    'cc.Label',
    [
      ['outlineColor', 'enableOutline', true],
      ['outlineWidth', 'enableOutline', true],
      ['shadowColor', 'enableShadow', true],
      ['shadowOffset', 'enableShadow', true],
      ['shadowBlur', 'enableShadow', true],
    ],
  ],
  [
    'cc.RelativeJoint2D',
    [
      ['linearOffset', 'autoCalcOffset', false],
      ['angularOffset', 'autoCalcOffset', false],
    ],
  ],
  ['cc.SliderJoint2D', [['angle', 'autoCalcAngle', false]]],
  ['cc.SpringJoint2D', [['distance', 'autoCalcDistance', false]]],
  [
    'cc.Widget',
    MARGINS.map((margin) => [margin, `isAlign${margin.replace(/^./, (first) => first.toUpperCase())}`, true]),
  ],
]);

export function followUp(edit: SceneEdit, target: SceneObject, asked: Asked): void {
  if (!(target instanceof SceneComponent)) {
    matchRotations(edit, target, asked.named(target));
    return;
  }
  checkSwitches(edit, target, asked);
  if (target.type === 'cc.Sprite') tellButton(edit, target, asked);
  if (target.type === 'cc.ParticleSystem') useRendererMaterial(edit, target, asked);
  if (target.type === 'sp.Skeleton') checkSpineNames(edit, target, asked.changed);
}

/** Euler angles that were stale may already equal the ones asked for, with the node still turned another way. */
function matchRotations(edit: SceneEdit, node: SceneObject, named: string[]): void {
  const [euler, quaternion] = [named.includes('_euler'), named.includes('_lrot')];
  if (euler === quaternion || rotationsAgree(node.fields)) return;
  const stored = node.fields._lrot as Fields;
  if (euler) edit.set(node, 'quaternion', quaternionOfEuler(node.fields._euler as Fields));
  else {
    const members = ['x', 'y', 'z', 'w'].map((member) => Number(stored[member]));
    if (Math.abs(Math.hypot(...members) - 1) > 0.01)
      throw wrongValue('Node.quaternion', 'a length of 1', members);
    edit.set(node, 'rotation', eulerOfQuaternion(stored));
    edit.set(node, 'quaternion', stored);
  }
}

/** A new Widget that is given margins and no edges takes those edges. Elsewhere the switch may be off on purpose. */
function checkSwitches(edit: SceneEdit, target: SceneComponent, { named, changed }: Asked): void {
  const fields = named(target);
  const takesEdges =
    target.type === 'cc.Widget' &&
    edit.isNew(target) &&
    !fields.includes('_alignFlags') &&
    !target.fields._alignFlags;
  for (const [property, toggle, on] of SWITCHES.get(target.type) ?? []) {
    if (takesEdges && fields.includes(`_${property}`)) edit.set(target, toggle, on);
    // These components switch the Label's effect on when they start.
    const helper = toggle.startsWith('enable') && target.node.component(toggle.replace('enable', 'cc.Label'));
    if (!changed.includes(`_${property}`) || helper || edit.read(target, toggle) === on) continue;
    const name = shortClassName(edit.project.classes, target.type);
    edit.warnings.add(
      `${name}.${property} on ${nodeOf(target).path} has no effect until ${toggle} is ${on}.`,
    );
  }
}

/** A Button paints its Sprite when the game starts, so the editor keeps its normal state in step. */
function tellButton(edit: SceneEdit, sprite: SceneComponent, { named, changed }: Asked): void {
  for (const button of [sprite.node, sprite.node.parent].flatMap(
    (node) => node?.component('cc.Button') ?? [],
  )) {
    const { _target: target, _transition: transition, _interactable: interactable } = button.fields;
    if ((target ?? button.node) !== sprite.node || !interactable) continue;
    const follow = (field: string, property: string): void => {
      if (changed.includes(field) && sprite.fields[field] && !named(button).includes(`_${property}`))
        edit.set(button, property, sprite.fields[field]);
    };
    if (transition === TRANSITION.color) follow('_color', 'normalColor');
    if (transition === TRANSITION.sprite) follow('_spriteFrame', 'normalSprite');
  }
}

/** The renderer only remembers its two materials: the system's first one is what draws. */
function useRendererMaterial(edit: SceneEdit, system: SceneComponent, { changed }: Asked): void {
  const active = (renderer: Value): Value => {
    const { _useGPU, _gpuMaterial, _cpuMaterial } = (renderer ?? {}) as Fields;
    return _useGPU ? _gpuMaterial : _cpuMaterial;
  };
  if (!changed.includes('renderer')) return;
  const material = active(system.fields.renderer);
  const first = edit.primitives.find(
    (step) => step.op === 'set' && step.target === system && step.property === 'renderer',
  );
  const isOther = first?.op === 'set' && assetUuidOf(active(first.previous)) !== assetUuidOf(material);
  const isGiven = changed.includes('_materials') && edit.read(system, 'particleMaterial') !== null;
  if (isOther && !isGiven) edit.set(system, 'particleMaterial', material ?? null);
}

/** Spine finds an unknown name only at run time. A binary skeleton cannot be read here. */
function checkSpineNames(edit: SceneEdit, skeleton: SceneComponent, changed: string[]): void {
  const asset = edit.project.assets.byUuid(assetUuidOf(skeleton.fields._skeletonData) ?? '');
  for (const [field, section] of [
    ['defaultSkin', 'skins'],
    ['defaultAnimation', 'animations'],
  ] as const) {
    const name = skeleton.fields[field];
    if (!name || !changed.includes(field) || !asset?.path?.endsWith('.json')) continue;
    const text = edit.project.files.text(asset.path, asset.url) ?? '';
    const listed = text === '' ? undefined : jsonAt(parseJsonText(text, asset.url), section);
    const names = Array.isArray(listed)
      ? listed.map((skin) => String(jsonAt(skin, 'name')))
      : Object.keys(isJsonObject(listed) ? listed : {});
    if (listed !== undefined && !names.includes(String(name)))
      throw wrongValue(
        `Skeleton.${field}`,
        `one of ${names.join(', ')}`,
        name,
        didYouMean(String(name), names),
      );
  }
}
