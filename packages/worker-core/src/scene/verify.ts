import type { Change } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import {
  EDITOR_TOLERANCE,
  type Matching,
  matchNewObjects,
  type PropertyChange,
  PropertyComparer,
} from '@cocos-mcp/project-model/compare';
import {
  type Property,
  propertiesOf,
  recomputedOf,
  withoutRecomputed,
} from '@cocos-mcp/project-model/components';
import {
  SceneComponent,
  type SceneNode,
  type SceneObject,
  type SceneTree,
} from '@cocos-mcp/project-model/tree';
import { distinct } from '../lists';
import { findProperty } from '../lookup/properties';
import { describeMove, describeProperty, placeOf, subjectOf } from '../manifest/changes';
import type { Primitive } from '../ports/host';

/** Checks each step of a plan against what was read back. */
export class Verifier {
  private readonly matching: Matching;
  private readonly checked = new Set<SceneObject>();
  private readonly comparer: PropertyComparer;

  constructor(
    private readonly project: Project,
    /** Absent for a new document. */
    private readonly before: SceneTree | undefined,
    private readonly planned: SceneTree,
    private readonly observed: SceneTree,
  ) {
    this.matching = matchNewObjects(planned, observed, before);
    const leeway = { same: this.matching.same, tolerance: EDITOR_TOLERANCE };
    this.comparer = new PropertyComparer(project.classes, leeway);
  }

  /** What did not land. For a value, `before` is what is there and `after` what was asked for. */
  notApplied(primitives: readonly Primitive[]): Change[] {
    return distinct(primitives.flatMap((primitive) => this.check(primitive)));
  }

  /** What of a new document did not land. */
  notCreated(): Change[] {
    return this.checkNew(this.planned.root);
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
      return [...this.checkComponent(object), ...this.checkValues(object)];
    const node = object as SceneNode;
    const found = this.matching.later(node);
    if (!found) return this.checkPlace(node, 'created');
    // An editor knows what is inside a model that we cannot see.
    if (node.instance?.content === 'unknown')
      return [...this.checkPlace(node, 'created'), ...this.checkValues(node, ['name', 'layer'])];
    const parts = [...node.components, ...node.children].filter(({ key }) => !this.before?.byKey(key));
    return [
      ...this.checkPlace(node, 'created'),
      ...this.checkValues(node),
      ...parts.flatMap((part) => this.checkNew(part)),
      ...this.checkNothingElse(node, found),
    ];
  }

  private checkNothingElse(node: SceneNode, found: SceneNode): Change[] {
    const twins = [...node.components, ...node.children].map((part) => this.matching.later(part));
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
    const displaced = node.children.find(
      (child, index) => this.matching.later(child) !== found.children[index],
    );
    return displaced ? this.checkPlace(displaced, 'moved') : [];
  }

  private checkPlace(node: SceneNode, kind: 'created' | 'moved'): Change[] {
    const found = this.matching.later(node);
    const parent = node.parent && this.matching.later(node.parent);
    if (node.removed || (!found && !parent)) return [];
    if (!found) return [{ kind, node: node.path, reason: 'it is not there' }];
    if (found.instance?.prefabUuid !== node.instance?.prefabUuid) {
      return [{ kind, ...subjectOf(this.project, found), reason: 'its link to the prefab differs' }];
    }
    if (found.parent === parent && (kind === 'created' || placeOf(found).index === placeOf(node).index))
      return [];
    return [{ ...describeMove(this.project, found, found, node), reason: 'it is elsewhere' }];
  }

  private checkGone(object: SceneObject, kind: 'deleted' | 'component_removed'): Change[] {
    const found = this.observed.byKey(object.key);
    // Where a file repeats an id, the next holder inherits the key.
    const holdersIn = (tree?: SceneTree): number => tree?.identities.holdersOf(object.key) ?? 0;
    if (!found || holdersIn(this.observed) < holdersIn(this.before)) return [];
    return [{ kind, ...subjectOf(this.project, found), reason: 'it is still there' }];
  }

  private checkComponent(component: SceneComponent): Change[] {
    const node = this.matching.later(component.node);
    if (!node || this.matching.later(component)) return [];
    const subject = { ...subjectOf(this.project, component), id: node.id };
    return [{ kind: 'component_added', ...subject, reason: 'it is not there' }];
  }

  /** With no `names`, all of them. A default that only running code gives is unknown, so any value will do for it. */
  private checkValues(target: SceneObject, names?: string[]): Change[] {
    const found = this.matching.later(target);
    if (!found || target.removed) return [];
    const properties = propertiesOf(this.project.classes, target);
    const mayDiffer = ({ shown, implied, fields, read }: Property): boolean =>
      (shown || implied !== undefined) &&
      fields.some((field) => found.fields[field] !== target.fields[field]) &&
      read(target.fields) !== undefined;
    const chosen = names?.map((name) => findProperty(properties, name)) ?? properties.all.filter(mayDiffer);
    return chosen
      .flatMap((property) => this.otherValues(property, found, target))
      .map((change) => ({
        ...describeProperty(this.project, found, change),
        reason: 'it has another value',
      }));
  }

  private otherValues(
    { name, type, fields, read }: Property,
    found: SceneObject,
    target: SceneObject,
  ): PropertyChange[] {
    const [actual, wanted] = [read(found.fields), read(target.fields)];
    const changes = this.comparer.values(name, type, actual, wanted);
    // Only a live editor recomputes; where nothing at all was written, a differing value is a lost one.
    if (changes.length === 0 || this.observed.document.text === this.before?.document.text) return changes;
    const recomputed = recomputedOf(target)?.[fields[0] ?? ''];
    const [left, right] = [actual, wanted].map((value) => withoutRecomputed(value, recomputed));
    return this.comparer.values(name, type, left, right).length === 0 ? [] : changes;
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
