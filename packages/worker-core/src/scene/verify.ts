import type { Change } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { recomputedOf, withoutRecomputed } from '@cocos-mcp/project-model/components';
import {
  nodeOf,
  SceneComponent,
  type SceneNode,
  type SceneObject,
  type SceneTree,
} from '@cocos-mcp/project-model/tree';
import { distinct } from '../lists';
import { describeProperty, placeOf, subjectOf } from '../manifest/changes';
import type { Primitive } from '../ports/host';
import { propertiesOf } from '../values/properties';
import { PropertyComparer } from '../values/property-changes';

/** The editor keeps some numbers in single precision. */
const TOLERANCE = 1e-6;

/** Checks each step of a plan against what was read back. An editor picks its own ids, so new objects are matched by place. */
export class Verifier {
  private readonly matches = new Map<SceneObject, SceneObject>();
  private readonly checked = new Set<SceneObject>();
  private readonly comparer: PropertyComparer;

  constructor(
    private readonly project: Project,
    /** Absent for a new document. */
    private readonly before: SceneTree | undefined,
    private readonly planned: SceneTree,
    private readonly observed: SceneTree,
  ) {
    this.match(planned.root, observed.root);
    this.comparer = new PropertyComparer(project.classes, (a, b) => this.matches.get(b) === a, TOLERANCE);
  }

  /** What did not land. For a value, `before` is what is there and `after` what was asked for. */
  notApplied(primitives: readonly Primitive[]): Change[] {
    return distinct(primitives.flatMap((primitive) => this.check(primitive)));
  }

  /** What of a new document did not land. */
  notCreated(): Change[] {
    return this.checkNew(this.planned.root);
  }

  private match(node: SceneNode, found: SceneNode | undefined): void {
    if (found) this.matches.set(node, found);
    const components = this.matcher(found?.components, node.components, ({ type }) => type);
    for (const component of node.components) {
      const twin = components(component);
      if (twin) this.matches.set(component, twin);
    }
    const children = this.matcher(found?.children, node.children, ({ name }) => name);
    for (const child of node.children) this.match(child, children(child));
  }

  private matcher<Kind extends SceneObject>(
    found: Kind[] = [],
    planned: Kind[],
    nameOf: (object: Kind) => string,
  ): (object: Kind) => Kind | undefined {
    const spare = found.filter(({ key }) => !this.before?.byKey(key) && !this.planned.byKey(key));
    const wantedNames = new Set(spare.length > 0 ? planned.map(nameOf) : []);
    return (object) => {
      const same = this.observed.byKey(object.key) as Kind | undefined;
      if (same) return same;
      let index = spare.findIndex((other) => nameOf(other) === nameOf(object));
      // A node whose renaming was dropped is still the node.
      if (index < 0 && !(object instanceof SceneComponent))
        index = spare.findIndex((other) => !wantedNames.has(nameOf(other)));
      return index < 0 ? undefined : spare.splice(index, 1)[0];
    };
  }

  private check(primitive: Primitive): Change[] {
    switch (primitive.op) {
      case 'create':
      case 'duplicate':
        return this.checkNew(primitive.node);
      case 'move':
        return this.checkPlace(primitive.node, 'moved');
      case 'remove':
        return this.checkGone(primitive.node, 'deleted');
      case 'addComponent':
        return this.checkNew(primitive.component);
      case 'removeComponent':
        return this.checkGone(primitive.component, 'component_removed');
      case 'set':
        return this.checkValues(primitive.target, [primitive.property]);
    }
  }

  /** A new object and all that is in it: its place, every value, defaults too, and that it holds nothing else. */
  private checkNew(object: SceneObject): Change[] {
    if (object.removed || this.checked.has(object)) return [];
    this.checked.add(object);
    if (object instanceof SceneComponent)
      return [...this.checkComponent(object), ...this.checkAllValues(object)];
    const node = object as SceneNode;
    const found = this.matches.get(node) as SceneNode | undefined;
    if (!found) return this.checkPlace(node, 'created');
    // An editor knows what is inside a model that we cannot see.
    if (node.instance?.content === 'unknown')
      return [...this.checkPlace(node, 'created'), ...this.checkValues(node, ['name', 'layer'])];
    const parts = [...node.components, ...node.children].filter(({ key }) => !this.before?.byKey(key));
    return [
      ...this.checkPlace(node, 'created'),
      ...this.checkAllValues(node),
      ...parts.flatMap((part) => this.checkNew(part)),
      ...this.checkNothingElse(node, found),
    ];
  }

  private checkNothingElse(node: SceneNode, found: SceneNode): Change[] {
    const twins = [...node.components, ...node.children].map((part) => this.matches.get(part));
    const expected = new Set(twins);
    const parts = [...found.components, ...found.children];
    const extra = parts.filter((part) => !expected.has(part));
    if (extra.length > 0 || twins.length !== parts.length) {
      return extra.map((part) => ({
        kind: part instanceof SceneComponent ? 'component_removed' : 'deleted',
        ...subjectOf(this.project, part),
        reason: 'it is there, and was not planned',
      }));
    }
    const displaced = node.children.find((child, index) => this.matches.get(child) !== found.children[index]);
    return displaced ? this.checkPlace(displaced, 'moved') : [];
  }

  /** A default that only running code gives is unknown, so any value will do for it. */
  private checkAllValues(target: SceneObject): Change[] {
    const found = this.matches.get(target);
    if (!found) return [];
    const properties = propertiesOf(this.project.classes, target);
    const names = properties.all
      .filter(
        ({ shown, implied, fields }) =>
          (shown || implied) && fields.some((field) => found.fields[field] !== target.fields[field]),
      )
      .filter((accessor) => properties.read(accessor, target.fields) !== undefined)
      .map(({ name }) => name);
    return this.checkValues(target, names);
  }

  private checkPlace(node: SceneNode, kind: 'created' | 'moved'): Change[] {
    const found = this.matches.get(node) as SceneNode | undefined;
    const parent = node.parent && this.matches.get(node.parent);
    if (node.removed || (!found && !parent)) return [];
    if (!found) return [{ kind, node: node.path, reason: 'it is not there' }];
    if (found.instance?.prefabUuid !== node.instance?.prefabUuid) {
      return [{ kind, ...subjectOf(this.project, found), reason: 'its link to the prefab differs' }];
    }
    if (found.parent === parent && (kind === 'created' || placeOf(found).index === placeOf(node).index))
      return [];
    return [
      {
        kind: 'moved',
        ...subjectOf(this.project, found),
        before: placeOf(found),
        after: placeOf(node),
        reason: 'it is elsewhere',
      },
    ];
  }

  private checkGone(object: SceneObject, kind: 'deleted' | 'component_removed'): Change[] {
    const found = this.observed.byKey(object.key);
    // Where a file repeats an id, the next holder inherits the key.
    if (!found || this.observed.holdersOf(object.key) < (this.before?.holdersOf(object.key) ?? 0)) return [];
    return [{ kind, ...subjectOf(this.project, found), reason: 'it is still there' }];
  }

  private checkComponent(component: SceneComponent): Change[] {
    if (component.removed || this.matches.has(component) || !this.matches.has(component.node)) return [];
    return [
      {
        kind: 'component_added',
        ...subjectOf(this.project, component),
        id: this.idOf(component),
        reason: 'it is not there',
      },
    ];
  }

  private checkValues(target: SceneObject, names: string[]): Change[] {
    const found = this.matches.get(target);
    if (!found || target.removed) return [];
    const properties = propertiesOf(this.project.classes, target);
    return names.flatMap((name) => {
      const accessor = properties.require(name);
      const [actual, wanted] = [found, target].map(({ fields }) => properties.read(accessor, fields));
      const changes = this.comparer.values(name, accessor.type, actual, wanted);
      const recomputed = changes.length > 0 ? recomputedOf(target)?.[accessor.fields[0] ?? ''] : undefined;
      const [left, right] = [actual, wanted].map((value) => withoutRecomputed(value, recomputed));
      if (
        recomputed &&
        this.comparer.values(name, accessor.type, left, right).length === 0 &&
        this.wasWritten()
      )
        return [];
      return changes.map((change) => ({
        ...describeProperty(this.project, found, change),
        reason: 'it has another value',
      }));
    });
  }

  /** Only a live editor recomputes; where nothing at all was written, a differing value is a lost one. */
  private wasWritten(): boolean {
    return this.observed.document.text !== this.before?.document.text;
  }

  private idOf(object: SceneObject): string | undefined {
    return (this.matches.get(nodeOf(object)) as SceneNode | undefined)?.id;
  }
}

/** The nodes whose link to a prefab is not as planned, which no value of theirs shows. */
export function otherLinks(project: Project, observed: SceneTree, planned: SceneTree): Change[] {
  return planned.nodes().flatMap((node) => {
    const found = observed.byKey(node.key) as SceneNode | undefined;
    const [before, after] = [found, node].map((each) => each?.instance?.prefabUuid ?? null);
    if (!found || before === after) return [];
    return [{ kind: 'set', ...subjectOf(project, found), property: 'prefab', before, after }];
  });
}
