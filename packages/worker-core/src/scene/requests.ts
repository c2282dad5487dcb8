// Finds the object and the property that a name given for a node or component stands for.
import { isRecord, Refusal } from '@cocos-mcp/contract';
import type { ClassInfo } from '@cocos-mcp/project-model/classes';
import { behaviourOf, propertiesOf, propertiesOfValue } from '@cocos-mcp/project-model/components';
import { SceneComponent, type SceneNode, type SceneObject } from '@cocos-mcp/project-model/tree';
import { componentLabel } from '../lookup/names';
import { componentsNamed, findComponent, namesComponent, parseComponentName } from '../lookup/nodes';
import { unquoted, wrongValue } from '../values/parse-scalars';
import { splitDotted } from '../values/parse-value';
import type { SceneEdit } from './scene-edit';

export interface Request {
  target: SceneObject;
  name: string;
  input: unknown;
}

/** Node properties that are really the UITransform's. */
export const TRANSFORM_SHORTHANDS: ReadonlyMap<string, string> = new Map([
  ['size', 'contentSize'],
  ['anchor', 'anchorPoint'],
  ...['contentSize', 'anchorPoint', 'width', 'height', 'anchorX', 'anchorY'].map(
    (name) => [name, name] as const,
  ),
]);

/** What is no value of a node, and where it goes. */
const NOT_VALUES = new Map([
  ['parent', 'Use the move op, or the parent of apply.'],
  ['siblingIndex', 'Use the move op with index.'],
  ['zIndex', 'Later siblings draw on top: use the move op with index.'],
  ['components', 'Put components beside props.'],
  ['children', 'Use scene_edit apply, or the create op.'],
]);

export function componentValues(label: string, input: unknown): Record<string, unknown> {
  const values = unquoted(input);
  if (isRecord(values)) return values;
  const hint = values === null || values === false ? ' To remove it, use the remove_component op.' : '';
  throw wrongValue(label, 'an object of property values, or {}', input, hint);
}

export function nodeRequests(edit: SceneEdit, node: SceneNode, values: Record<string, unknown>): Request[] {
  const { classes } = edit.project;
  const held = (type: string): SceneComponent =>
    node.component(type) ?? edit.addComponent(node, classes.byId(type) as ClassInfo);
  const own = (name: string, input: unknown): Request[] => [{ target: node, name, input }];
  return Object.entries(values).flatMap(([key, given]) => {
    const [name, input] = splitDotted(key.replace(/^cc\./, ''), given);
    if (name === 'scale' && typeof input === 'number') return own(name, [input, input, input]);
    if (name === 'rotation' && typeof input === 'number')
      throw wrongValue('Node.rotation', '[x, y, z]', input, ' For a turn in 2D, set angle.');
    if (propertiesOf(classes, node).find(name)) return own(name, input);
    if (node.isScene) {
      const isGlobal = propertiesOfValue(classes, node.fields._globals).find(name);
      return isGlobal
        ? own('globals', { [name]: input })
        : own(name === '_globals' ? 'globals' : name, input);
    }
    if (name === 'angle') return own('rotation', [0, 0, input]);
    if (name === 'euler' || name === 'eulerAngles') return own('rotation', input);
    const advice = NOT_VALUES.get(name);
    if (advice) throw new Refusal('UNKNOWN_PROPERTY', `A node has no property "${name}".`, advice);
    if (name === 'opacity') return [{ target: held('cc.UIOpacity'), name, input }];
    const shorthand = TRANSFORM_SHORTHANDS.get(name);
    if (shorthand) return [{ target: held('cc.UITransform'), name: shorthand, input }];
    if (
      componentsNamed(classes, node, parseComponentName(name).name).length > 0 ||
      namesComponent(classes, name)
    )
      return componentRequests(findComponent(classes, node, name), componentValues(name, input));
    const [holder, ...others] = node.components.filter((each) => propertiesOf(classes, each).find(name));
    // `enabled` and `type` could as well be meant for the node.
    if (holder && others.length === 0 && name !== 'enabled' && name !== 'type')
      return componentRequests(holder, { [name]: input });
    if (!holder) return own(name, input);
    const example = `{"${componentLabel(classes, holder)}":{"${name}":…}}`;
    throw new Refusal(
      'UNKNOWN_PROPERTY',
      `A node has no property "${name}".${name === 'enabled' ? ' Did you mean "active"?' : ''}`,
      `For a component's, give components:${example}.`,
    );
  });
}

export function componentRequests(target: SceneComponent, values: Record<string, unknown>): Request[] {
  return Object.entries(values).flatMap(([key, given]) => {
    const [name, input] = splitDotted(key, given);
    const members = target.type === 'cc.ParticleSystem' && name === 'renderer' ? unquoted(input) : undefined;
    if (!isRecord(members)) return [{ target, name, input }];
    // The Inspector shows these on the renderer, and the system stores them.
    return Object.entries(members).map(([member, value]) =>
      /^(trail|particle)Material$/.test(member)
        ? { target, name: member, input: value }
        : { target, name, input: { [member]: value } },
    );
  });
}

/** The request for the component that stores the value. An EditBox gets its Label only as the call runs. */
export function redirected(request: Request): Request {
  const { target, name } = request;
  const { inLabel } = behaviourOf(target.type);
  if (!(target instanceof SceneComponent) || !inLabel || !Object.hasOwn(inLabel.names, name)) return request;
  const label = inLabel.label(target);
  if (label instanceof SceneComponent)
    return { ...request, target: label, name: inLabel.names[name] as string };
  throw new Refusal(
    'COMPONENT_NOT_FOUND',
    `${name} is stored in a Label, and ${target.node.path} has none for it.`,
    inLabel.advice,
  );
}
