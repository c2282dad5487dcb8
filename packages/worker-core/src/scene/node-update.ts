import { Refusal } from '@cocos-mcp/contract';
import { sameValue } from '@cocos-mcp/project-model/compare';
import { behaviourOf, type Named, type Property, propertiesOf } from '@cocos-mcp/project-model/components';
import {
  nodeOf,
  SceneComponent,
  type SceneNode,
  type SceneObject,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { shortClassName } from '../lookup/names';
import { findProperty } from '../lookup/properties';
import { parseBoolean } from '../values/parse-scalars';
import { ValueParser } from '../values/parse-value';
import { fitToContent, fitToNode, followResize, followUp } from './follow-ups';
import { PLACEMENT_KEYS, Placement, runPlacements } from './placement';
import { componentRequests, nodeRequests, type Request, redirected, TRANSFORM_SHORTHANDS } from './requests';
import type { Asked, SceneEdit } from './scene-edit';

const SPEC_KEYS = [
  ...TRANSFORM_SHORTHANDS.keys(),
  ...PLACEMENT_KEYS,
  'components',
  'children',
  'template',
  'prefab',
];

interface Assigned extends Asked {
  value: Value;
}

/** The values that one spec or op asks of one node and its components. */
export class NodeUpdate {
  private readonly requests: Request[] = [];
  /** New components that take their size from the node. */
  private readonly unfitted = new Set<SceneObject>();
  /** Colliders that were given `fit`, and the properties that the call sets itself. */
  private readonly refitted = new Map<SceneComponent, string[]>();
  private readonly placement: Placement;

  constructor(
    private readonly edit: SceneEdit,
    private readonly node: SceneNode,
    private readonly isTemplate: boolean = false,
  ) {
    this.placement = new Placement(edit, node);
  }

  /** Where a node is, and what it holds, may depend on any of the other values. */
  static runAll(updates: readonly NodeUpdate[]): void {
    for (const update of updates) update.setValues();
    runPlacements(updates.map(({ placement }) => placement));
    for (const { edit, refitted } of updates)
      for (const [collider, named] of refitted) fitToContent(edit, collider, named);
  }

  addNodeValues(values: Record<string, unknown>): this {
    this.requests.push(...nodeRequests(this.edit, this.node, this.placement.take(values)));
    return this;
  }

  addComponentValues(component: SceneComponent, values: Record<string, unknown>): this {
    const { fit = false, ...others } = values;
    const canFit = behaviourOf(component.type).fit !== undefined;
    if (canFit && parseBoolean(fit, 'fit')) this.refitted.set(component, Object.keys(others));
    this.requests.push(...componentRequests(component, canFit ? others : values));
    for (const added of this.edit.takeAdded(this.node))
      if (behaviourOf(added.type).fit) this.unfitted.add(added);
    return this;
  }

  run(): void {
    NodeUpdate.runAll([this]);
  }

  private setValues(): void {
    const requests = this.requests.toSorted((a, b) => this.rankOf(a) - this.rankOf(b));
    const assignAll = (wanted: (target: SceneObject) => boolean): Assigned[] =>
      requests.filter(({ target }) => wanted(target)).flatMap((request) => this.assign(redirected(request)));
    // A collider is fitted to the node as the other values leave it, and its own values come on top.
    const assigned = assignAll((target) => !this.unfitted.has(target));
    for (const collider of this.unfitted) {
      const named = requests.filter(({ target }) => target === collider).map(({ name }) => name);
      if (!this.refitted.has(collider as SceneComponent))
        fitToNode(this.edit, collider as SceneComponent, named);
      assigned.push(...assignAll((target) => target === collider));
    }
    for (const [index, entry] of assigned.entries()) this.requireKept(entry, assigned.slice(index + 1));
    const fieldsOf = (entries: Assigned[], object: SceneObject): string[] =>
      entries.flatMap(({ target, property }) => (target === object ? [property.fields[0] ?? ''] : []));
    const changes = assigned.filter(({ changed }) => changed);
    const named: Named = (object) => fieldsOf(assigned, object);
    for (const target of new Set(assigned.map((entry) => entry.target)))
      followUp(this.edit, target, fieldsOf(changes, target), named);
    if (this.isTemplate) return;
    for (const each of assigned) this.edit.ask(each);
    const resized = changes.find(({ property }) => property.fields[0] === '_contentSize');
    if (resized) followResize(this.edit, resized, named);
  }

  /** Sizes go last, since a new sprite frame would undo them. */
  private rankOf({ target, name }: Request): number {
    if (target.type === 'cc.UITransform') return 2;
    const properties = propertiesOf(this.edit.project.classes, target);
    return Number(properties.find(name)?.late === true || name === 'placeholder');
  }

  private assign(request: Request): Assigned | [] {
    const { target, name, input } = request;
    const { edit } = this;
    const { project, tree } = edit;
    const properties = propertiesOf(project.classes, target);
    const property = findProperty(properties, name, target === this.node ? SPEC_KEYS : []);
    const label = `${properties.className.replace(/^cc\./, '')}.${name}`;
    const parser = new ValueParser({ project, tree, holder: nodeOf(target) });
    const parsed = edit.postponed.orLater(
      target,
      () => ({ value: parser.property(input, property, property.read(target.fields), label) }),
      this.unlessReplaced(request, property),
    );
    if (!parsed) return [];
    const { value } = parsed;
    const previous = target.fields[property.fields[0] ?? ''];
    const changed = edit.set(target, property, value);
    if (changed && target instanceof SceneComponent)
      behaviourOf(target.type).afterSet?.(target, property.fields, edit);
    return { target, property, value, previous, changed };
  }

  /** Sets a value that had to wait, unless a later op has set the property. */
  private unlessReplaced(request: Request, { name }: Property): () => void {
    const { edit, node } = this;
    const { length } = edit.asked;
    return () => {
      const later = edit.asked.slice(length).filter(({ target }) => target === request.target);
      if (later.some(({ property }) => property.name === name)) return;
      const update = new NodeUpdate(edit, node);
      update.requests.push(request);
      update.run();
    };
  }

  private requireKept({ target, property, value }: Assigned, later: Assigned[]): void {
    const { classes } = this.edit.project;
    if (sameValue(property.read(target.fields), value, { tolerance: 1e-9 })) return;
    // A later value may refine this one: `padding`, then `paddingTop`.
    const isWhole = property.alias === true || typeof value === 'object';
    const refines = (other: Assigned): boolean =>
      other.property.name === property.name ||
      (isWhole && other.property.fields.some((field) => property.fields.includes(field)));
    if (later.some((other) => other.target === target && refines(other))) return;
    const cause = property.alias
      ? 'is ruled out by its other values'
      : 'is undone by another value in the same call';
    throw new Refusal(
      'INVALID_VALUE',
      `${shortClassName(classes, target.type)}.${property.name} on ${this.node.path} ${cause}.`,
    );
  }
}
