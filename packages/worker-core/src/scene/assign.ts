import { Refusal } from '@cocos-mcp/contract';
import { behaviourOf } from '@cocos-mcp/project-model/components';
import {
  nodeOf,
  type SceneComponent,
  type SceneNode,
  type SceneObject,
  sameValue,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { shortClassName } from '../lookup/names';
import type { Accessor } from '../values/accessor';
import { ValueParser } from '../values/parse-value';
import { propertiesOf } from '../values/properties';
import { fitToNode } from './fit';
import { type Asked, followUp } from './follow-ups';
import { componentRequests, nodeRequests, type Request, redirected, TRANSFORM_SHORTHANDS } from './requests';
import type { SceneEdit } from './scene-edit';
import { applySideEffects } from './side-effects';

const SPEC_KEYS = [...TRANSFORM_SHORTHANDS.keys(), 'components', 'children', 'template', 'prefab'];

interface Assigned {
  target: SceneObject;
  accessor: Accessor;
  value: Value;
  changed: boolean;
}

/** The values that one spec or op asks of one node and its components. */
export class Assignment {
  private readonly requests: Request[] = [];
  /** New components that take their size from the node. */
  private readonly unfitted = new Set<SceneObject>();

  constructor(
    private readonly edit: SceneEdit,
    private readonly node: SceneNode,
  ) {}

  addNodeValues(values: Record<string, unknown>): this {
    this.requests.push(...nodeRequests(this.edit, this.node, values));
    return this;
  }

  addComponentValues(component: SceneComponent, values: Record<string, unknown>): this {
    this.requests.push(...componentRequests(component, values));
    for (const added of this.edit.takeAdded(this.node))
      if (behaviourOf(added.type)?.fit) this.unfitted.add(added);
    return this;
  }

  run(): void {
    const requests = this.requests.toSorted((a, b) => this.rankOf(a) - this.rankOf(b));
    const assignAll = (wanted: (target: SceneObject) => boolean): Assigned[] =>
      requests.filter(({ target }) => wanted(target)).map((request) => this.assign(redirected(request)));
    // A collider is fitted to the node as the other values leave it, and its own values come on top.
    const assigned = assignAll((target) => !this.unfitted.has(target));
    for (const collider of this.unfitted) {
      const named = requests.filter(({ target }) => target === collider).map(({ name }) => name);
      fitToNode(this.edit, collider as SceneComponent, named);
      assigned.push(...assignAll((target) => target === collider));
    }
    for (const [index, entry] of assigned.entries()) this.requireKept(entry, assigned.slice(index + 1));
    for (const target of new Set(assigned.map((entry) => entry.target))) {
      const fieldsOf = (entries: Assigned[], object: SceneObject): string[] =>
        entries.flatMap((entry) => (entry.target === object ? [entry.accessor.fields[0] ?? ''] : []));
      const asked: Asked = {
        named: (object) => fieldsOf(assigned, object),
        changed: fieldsOf(
          assigned.filter(({ changed }) => changed),
          target,
        ),
      };
      followUp(this.edit, target, asked);
    }
  }

  /** Sizes go last, since a new sprite frame would undo them. */
  private rankOf({ target, name }: Request): number {
    if (target.type === 'cc.UITransform') return 2;
    const properties = propertiesOf(this.edit.project.classes, target);
    return Number(properties.find(name)?.late === true || name === 'placeholder');
  }

  private assign({ target, name, input }: Request): Assigned {
    const { edit } = this;
    const { project, tree } = edit;
    const properties = propertiesOf(project.classes, target);
    const accessor = properties.require(name, target === this.node ? SPEC_KEYS : []);
    const label = `${properties.className.replace(/^cc\./, '')}.${name}`;
    const parser = new ValueParser({ project, tree, holder: nodeOf(target) });
    const value = parser.property(input, accessor, properties.read(accessor, target.fields), label);
    const changed = edit.set(target, accessor, value);
    if (changed) applySideEffects(edit, target, accessor.fields);
    return { target, accessor, value, changed };
  }

  private requireKept({ target, accessor, value }: Assigned, later: Assigned[]): void {
    const { classes } = this.edit.project;
    const actual = propertiesOf(classes, target).read(accessor, target.fields);
    if (sameValue(actual, value, undefined, 1e-9)) return;
    // A later value may refine this one: `padding`, then `paddingTop`.
    const isWhole = accessor.alias === true || typeof value === 'object';
    const refines = (other: Assigned): boolean =>
      other.accessor.name === accessor.name ||
      (isWhole && other.accessor.fields.some((field) => accessor.fields.includes(field)));
    if (later.some((other) => other.target === target && refines(other))) return;
    const cause = accessor.alias
      ? 'is ruled out by its other values'
      : 'is undone by another value in the same call';
    throw new Refusal(
      'INVALID_VALUE',
      `${shortClassName(classes, target.type)}.${accessor.name} on ${this.node.path} ${cause}.`,
    );
  }
}
