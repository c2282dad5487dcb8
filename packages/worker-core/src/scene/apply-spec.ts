import { LIMITS, type NodeSpec, Refusal } from '@cocos-mcp/contract';
import { append } from '@cocos-mcp/project-model';
import type { SceneComponent, SceneNode } from '@cocos-mcp/project-model/tree';
import { componentsNamed, findClass, parseComponentName } from '../lookup/nodes';
import { wrongValue } from '../values/parse-scalars';
import { NodeUpdate } from './node-update';
import { type CheckedSpec, readSpec } from './read-spec';
import { componentValues } from './requests';
import type { SceneEdit } from './scene-edit';

/** Where a spec stands in the call. */
interface Place {
  depth: number;
  /** A template only supplies what a node lacks. */
  isTemplate?: boolean;
  /** The part of an enclosing template that made this node. */
  model?: NodeSpec;
}

/** Makes a subtree match a spec. Values are set once all nodes and components exist, so they may refer to any. */
export class SpecApplier {
  private readonly updates: NodeUpdate[] = [];

  constructor(
    private readonly edit: SceneEdit,
    private readonly prune: boolean = false,
  ) {}

  /** The spec describes a child of `parent`, which is created unless one has its name. */
  applyUnder(parent: SceneNode, spec: unknown): void {
    this.children(parent, [spec], { depth: 1 });
    this.finish();
  }

  applyTo(node: SceneNode, input: unknown): void {
    const spec = this.read(input);
    if (spec.name !== undefined && !node.isScene) spec.values = { name: spec.name, ...spec.values };
    this.adopt(node, spec, 1);
    this.fill(node, spec, { depth: 1 });
    this.finish();
  }

  create(parent: SceneNode, input: unknown): SceneNode {
    const spec = this.read(input);
    const node = this.createNode(parent, spec, 1);
    this.fill(node, spec, { depth: 1 });
    this.finish();
    return node;
  }

  private read(input: unknown): CheckedSpec {
    return readSpec(this.edit.project.classes, input);
  }

  private finish(): void {
    NodeUpdate.runAll(this.updates.splice(0));
  }

  private nameOf(spec: CheckedSpec): string {
    const prefab = spec.prefab && this.edit.project.assets.byUuid(this.edit.prefabUuid(spec.prefab));
    const name =
      spec.name ?? spec.template?.name ?? (prefab ? prefab.url.replace(/^.*\/|\.prefab$/g, '') : undefined);
    if (name !== undefined) return name;
    throw new Refusal(
      'INVALID_VALUE',
      'A spec needs a name.',
      'To describe a node that exists, give apply its node in place of parent.',
    );
  }

  private createNode(parent: SceneNode, spec: CheckedSpec, depth: number): SceneNode {
    const name = this.nameOf(spec);
    if (spec.prefab !== undefined) return this.edit.instantiate(parent, spec.prefab, name);
    const node = this.edit.createNode(parent, name);
    if (spec.template) {
      const template = this.read(spec.template);
      if (spec.values.layer !== undefined) template.values.layer = spec.values.layer;
      // Inside a UI the parent's layer is the one that its camera sees.
      else if (parent.component('cc.UITransform')) delete template.values.layer;
      this.fill(node, template, { depth, isTemplate: true });
    }
    return node;
  }

  /** A node that exists stands for the spec. If it is not yet what the template makes, it gets what it lacks. */
  private adopt(node: SceneNode, spec: CheckedSpec, depth: number): void {
    this.requireSamePrefab(node, spec);
    const missing = spec.template && this.lacking(node, this.read(spec.template));
    if (missing && Object.keys(missing.components).length > 0)
      this.fill(node, missing, { depth, isTemplate: true });
  }

  private lacking(node: SceneNode, template: CheckedSpec): CheckedSpec {
    const { classes } = this.edit.project;
    const missing = Object.entries(template.components).filter(
      ([name]) => componentsNamed(classes, node, name, true).length === 0,
    );
    return { ...template, components: Object.fromEntries(missing), values: {} };
  }

  private fill(node: SceneNode, spec: CheckedSpec, place: Place): void {
    if (!place.isTemplate) this.count(place.depth);
    const { layer, ...values } = spec.values;
    // New children take the layer that their parent has by then.
    if (layer !== undefined) new NodeUpdate(this.edit, node).addNodeValues({ layer }).run();
    const update = new NodeUpdate(this.edit, node, place.isTemplate);
    this.updates.push(update);
    for (const [label, input] of Object.entries(spec.components)) {
      update.addComponentValues(this.component(node, label), componentValues(label, input));
    }
    update.addNodeValues(values);
    if (!spec.children) return;
    const model = spec.template ?? place.model;
    const listed = new Set(this.children(node, spec.children, { ...place, model, depth: place.depth + 1 }));
    if (!this.prune || place.isTemplate) return;
    const fromTemplate = new Set(model?.children?.map(({ name }) => name));
    for (const child of node.children.filter((other) => !listed.has(other))) {
      // An instance's own children belong to its prefab, as a template's do to the template.
      if (child.element !== undefined && !fromTemplate.has(child.name)) this.edit.remove(child);
    }
  }

  /** Matches by name, and same-named ones in order. */
  private children(parent: SceneNode, inputs: unknown[], place: Place): SceneNode[] {
    const unmatched = new Map<string, SceneNode[]>();
    for (const child of parent.children.toReversed()) append(unmatched, child.name, child);
    const earlier = new Set(parent.children);
    const listed = inputs.map((input) => {
      const spec = this.read(input);
      if (place.isTemplate) delete spec.values.layer;
      const name = this.nameOf(spec);
      const existing = unmatched.get(name)?.pop();
      if (existing) this.adopt(existing, spec, place.depth);
      const node = existing ?? this.createNode(parent, spec, place.depth);
      const model = place.model?.children?.find((child) => child.name === name);
      this.fill(node, existing && place.isTemplate ? this.lacking(node, spec) : spec, { ...place, model });
      return node;
    });
    if (earlier.size > 0 && !place.isTemplate) this.arrange(parent, listed, earlier);
    return listed;
  }

  /** New children take their place in the list. A list may be partial, so the others move only with `prune`. */
  private arrange(parent: SceneNode, listed: SceneNode[], earlier: Set<SceneNode>): void {
    const movable = listed.filter(({ element }) => element !== undefined);
    let isInOrder = true;
    let place = -1;
    for (let index = movable.length - 2; index >= 0; index--) {
      const node = movable[index] as SceneNode;
      const next = place >= 0 ? place : parent.children.lastIndexOf(movable[index + 1] as SceneNode);
      place = parent.children.lastIndexOf(node, next);
      if (place >= 0) continue;
      if (this.prune || !earlier.has(node)) this.edit.move(node, parent, next);
      else isInOrder = false;
    }
    if (!isInOrder)
      this.edit.warnings.add(
        `The children of ${parent.path} keep their order. To change it, use prune or the move op.`,
      );
  }

  private component(node: SceneNode, label: string): SceneComponent {
    const { classes } = this.edit.project;
    const { name, place } = parseComponentName(label);
    const existing = componentsNamed(classes, node, name);
    if (place > existing.length) throw wrongValue(`${node.path}`, `${name}#${existing.length} first`, label);
    return existing[place] ?? this.edit.addComponent(node, findClass(classes, name));
  }

  private requireSamePrefab(node: SceneNode, { prefab }: CheckedSpec): void {
    if (prefab === undefined || prefab === node.instance?.prefabUuid) return;
    if (this.edit.prefabUuid(prefab) === node.instance?.prefabUuid) return;
    throw new Refusal(
      'PREFAB_RULE',
      `${node.path} exists, and is not an instance of ${prefab}.`,
      'Delete it first, or use another name.',
    );
  }

  private count(depth: number): void {
    if (depth > LIMITS.specDepth)
      throw new Refusal('LIMIT_EXCEEDED', `The spec is past the limit of ${LIMITS.specDepth} levels.`);
    if (++this.edit.specNodes > LIMITS.operations) {
      throw new Refusal('LIMIT_EXCEEDED', `The call is past the limit of ${LIMITS.operations} spec nodes.`);
    }
  }
}
