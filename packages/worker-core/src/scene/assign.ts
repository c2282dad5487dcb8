import { Refusal } from '@cocos-mcp/contract';
import {
  type ClassInfo,
  nodeOf,
  SceneComponent,
  type SceneNode,
  type SceneObject,
  sameValue,
  type Value,
} from '@cocos-mcp/project-model';
import type { Accessor } from '../values/accessor';
import { splitDotted, ValueParser } from '../values/parse-value';
import { propertiesOf, propertiesOfValue } from '../values/properties';
import { shortClassName } from './names';
import type { SceneEdit } from './scene-edit';
import { applySideEffects } from './side-effects';

/** Node properties that are really the UITransform's. */
export const TRANSFORM_SHORTHANDS: ReadonlyMap<string, string> = new Map([
  ['size', 'contentSize'],
  ['contentSize', 'contentSize'],
  ['anchor', 'anchorPoint'],
  ['anchorPoint', 'anchorPoint'],
]);

interface Request {
  target: SceneObject;
  name: string;
  input: unknown;
}

/** The values that one spec or op asks of one node and its components. */
export class Assignment {
  private readonly requests: Request[] = [];

  constructor(
    private readonly edit: SceneEdit,
    private readonly node: SceneNode,
  ) {}

  addNodeValues(values: Record<string, unknown>): this {
    for (const [key, given] of Object.entries(values)) {
      const [name, input] = splitDotted(key, given);
      this.requests.push(this.nodeRequest(name, input));
    }
    return this;
  }

  addComponentValues(component: SceneComponent, values: Record<string, unknown>): this {
    for (const [key, given] of Object.entries(values)) {
      const [name, input] = splitDotted(key, given);
      this.requests.push({ target: component, name, input });
    }
    return this;
  }

  /** Sizes go last, since a new sprite frame would undo them. */
  run(): void {
    const { classes } = this.edit.project;
    const isSize = ({ target }: Request): number => Number(target.type === 'cc.UITransform');
    const asked = this.requests
      .toSorted((a, b) => isSize(a) - isSize(b))
      .map((request) => this.assign(request));
    for (const [index, { target, accessor, value }] of asked.entries()) {
      const later = asked
        .slice(index + 1)
        .some((other) => other.target === target && other.accessor.name === accessor.name);
      if (
        later ||
        sameValue(propertiesOf(classes, target).read(accessor, target.fields), value, undefined, 1e-9)
      )
        continue;
      const owner = shortClassName(classes, target.type);
      throw new Refusal(
        'INVALID_VALUE',
        `${owner}.${accessor.name} on ${this.node.path} is undone by another value in the same call.`,
      );
    }
  }

  private nodeRequest(name: string, input: unknown): Request {
    const { node, edit } = this;
    const { classes } = edit.project;
    const shorthand = TRANSFORM_SHORTHANDS.get(name);
    if (shorthand) {
      const transform =
        node.component('cc.UITransform') ??
        edit.addComponent(node, classes.byId('cc.UITransform') as ClassInfo);
      return { target: transform, name: shorthand, input };
    }
    if (node.isScene && propertiesOfValue(classes, node.fields._globals).find(name)) {
      return { target: node, name: 'globals', input: { [name]: input } };
    }
    if (name === 'angle') return { target: node, name: 'rotation', input: [0, 0, input] };
    return {
      target: node,
      name: /^(_globals|euler|eulerAngles)$/.test(name) ? (node.isScene ? 'globals' : 'rotation') : name,
      input,
    };
  }

  private assign(request: Request): { target: SceneObject; accessor: Accessor; value: Value } {
    const { target, name, input } = redirected(request);
    const { edit } = this;
    const { project, tree } = edit;
    const properties = propertiesOf(project.classes, target);
    const accessor = properties.require(
      name,
      target === this.node
        ? [...TRANSFORM_SHORTHANDS.keys(), 'components', 'children', 'template', 'prefab']
        : [],
    );
    const label = `${properties.className.replace(/^cc\./, '')}.${name}`;
    const parser = new ValueParser({ project, tree, holder: nodeOf(target) });
    const value = parser.property(input, accessor, properties.read(accessor, target.fields), label);
    if (edit.set(target, accessor, value)) applySideEffects(edit, target, accessor.fields);
    return { target, accessor, value };
  }
}

/** An EditBox keeps its placeholder in a Label. */
function redirected(request: Request): Request {
  const label =
    request.target.type === 'cc.EditBox' &&
    request.name === 'placeholder' &&
    request.target.fields._placeholderLabel;
  return label instanceof SceneComponent ? { ...request, target: label, name: 'string' } : request;
}
