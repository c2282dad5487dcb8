import { behaviourOf, recomputedOf } from '@cocos-mcp/project-model/components';
import type { SceneComponent } from '@cocos-mcp/project-model/tree';
import { shortClassName } from '../lookup/names';
import type { SceneEdit } from './scene-edit';

/** Fits a new collider to its node. `named` are the properties that the call goes on to set. */
export function fitToNode(edit: SceneEdit, component: SceneComponent, named: string[]): void {
  const { node, type } = component;
  const values = behaviourOf(type)?.fit?.(node, edit.project);
  if (values === undefined) return;
  const warn = (text: string): void => {
    if (named.some((name) => /^(size|radius|points)$/.test(name))) return;
    edit.warnings.add(
      `The ${shortClassName(edit.project.classes, type)} on ${node.path} ${text}. Set its size.`,
    );
  };
  if (typeof values === 'string') {
    warn(`is not fitted, as ${values}`);
    return;
  }
  for (const [name, value] of Object.entries(values))
    if (!named.includes(name)) edit.set(component, name, value);
  const transform = node.component('cc.UITransform');
  if (type.endsWith('2D') && transform && recomputedOf(transform))
    warn('is fitted to the saved size of the node, which a Widget, Layout or text may change');
}
