import { didYouMean, LIMITS, type NodeSpec, Refusal } from '@cocos-mcp/contract';
import type { SceneComponent, SceneNode } from '@cocos-mcp/project-model';
import { unquoted, wrongValue } from '../values/parse-scalars';
import { isRecord } from '../values/value-types';
import { Assignment } from './assign';
import { componentsNamed, findClass, parseComponentName } from './locate';
import type { SceneEdit } from './scene-edit';
import { NODE_TEMPLATES } from './templates';

/** What `get` adds to a spec; ignored, so that its reply can be applied again. */
const DESCRIPTIVE_KEYS = ['id', 'path', 'contentUnknown'];

interface CheckedSpec {
  name?: string;
  template?: NodeSpec;
  prefab?: string;
  components: Record<string, unknown>;
  children?: unknown[];
  values: Record<string, unknown>;
}

function templateNamed(name: unknown): NodeSpec {
  const names = Object.keys(NODE_TEMPLATES);
  const found = names.find((other) => other.toLowerCase() === String(name).toLowerCase());
  if (found === undefined)
    throw wrongValue('template', `one of ${names.join(', ')}`, name, didYouMean(String(name), names));
  return NODE_TEMPLATES[found] as NodeSpec;
}

function check(input: unknown): CheckedSpec {
  const spec = unquoted(input);
  if (!isRecord(spec)) throw wrongValue('A spec', 'an object', input);
  const { name, template, prefab, components = {}, children, ...values } = spec;
  if (name !== undefined && typeof name !== 'string') throw wrongValue('name', 'a string', name);
  if (prefab !== undefined && typeof prefab !== 'string')
    throw wrongValue('prefab', 'a db:// url or uuid', prefab);
  if (prefab !== undefined && template !== undefined)
    throw wrongValue('A spec', 'template or prefab', 'both');
  const [parts, list] = [unquoted(components), unquoted(children)];
  if (!isRecord(parts))
    throw wrongValue('components', 'an object such as {"Label":{"string":"Hi"}}', components);
  if (list !== undefined && !Array.isArray(list)) throw wrongValue('children', 'a list of specs', children);
  for (const key of DESCRIPTIVE_KEYS) delete values[key];
  return {
    name,
    template: template === undefined ? undefined : templateNamed(template),
    prefab,
    components: parts,
    children: list,
    values,
  };
}

export function componentValues(label: string, input: unknown): Record<string, unknown> {
  const values = unquoted(input) ?? {};
  if (!isRecord(values)) throw wrongValue(label, 'an object of property values', input);
  return values;
}

/** Makes a subtree match a spec. Values are set once all nodes and components exist, so they may refer to any. */
export class SpecApplier {
  private readonly assignments: Assignment[] = [];

  constructor(
    private readonly edit: SceneEdit,
    private readonly prune = false,
  ) {}

  /** The spec describes a child of `parent`, which is created unless one has its name. */
  applyUnder(parent: SceneNode, spec: unknown): void {
    this.children(parent, [spec], 1, false);
    this.finish();
  }

  applyTo(node: SceneNode, input: unknown): void {
    const spec = check(input);
    if (spec.name !== undefined && !node.isScene) spec.values = { name: spec.name, ...spec.values };
    this.requireSamePrefab(node, spec);
    this.fill(node, spec, 1, false);
    this.finish();
  }

  create(parent: SceneNode, input: unknown): SceneNode {
    const spec = check(input);
    const node = this.createNode(parent, spec, 1);
    this.fill(node, spec, 1, false);
    this.finish();
    return node;
  }

  private finish(): void {
    for (const assignment of this.assignments.splice(0)) assignment.run();
  }

  private nameOf(spec: CheckedSpec): string {
    const prefab = spec.prefab && this.edit.project.assets.byUuid(this.edit.prefabUuid(spec.prefab));
    const name =
      spec.name ?? spec.template?.name ?? (prefab ? prefab.url.replace(/^.*\/|\.prefab$/g, '') : undefined);
    if (name === undefined)
      throw wrongValue('A spec', 'a name', Object.keys({ ...spec.values, ...spec.components }));
    return name;
  }

  private createNode(parent: SceneNode, spec: CheckedSpec, depth: number): SceneNode {
    const name = this.nameOf(spec);
    if (spec.prefab !== undefined) return this.edit.instantiate(parent, spec.prefab, name);
    const node = this.edit.createNode(parent, name);
    if (spec.template) {
      const template = check(spec.template);
      if (spec.values.layer !== undefined) template.values.layer = spec.values.layer;
      // Inside a UI the parent's layer is the one that its camera sees.
      else if (parent.component('cc.UITransform')) delete template.values.layer;
      this.fill(node, template, depth, true);
    }
    return node;
  }

  private fill(node: SceneNode, spec: CheckedSpec, depth: number, isTemplate: boolean): void {
    if (!isTemplate) this.count(depth);
    const { layer, ...values } = spec.values;
    // New children take the layer that their parent has by then.
    if (layer !== undefined) new Assignment(this.edit, node).addNodeValues({ layer }).run();
    const assignment = new Assignment(this.edit, node);
    this.assignments.push(assignment);
    for (const [label, input] of Object.entries(spec.components)) {
      assignment.addComponentValues(this.component(node, label), componentValues(label, input));
    }
    assignment.addNodeValues(values);
    if (!spec.children) return;
    const matched = this.children(node, spec.children, depth + 1, isTemplate);
    if (!this.prune || isTemplate) return;
    const fromTemplate = new Set(spec.template?.children?.map(({ name }) => name));
    for (const child of node.children.filter((other) => !matched.has(other))) {
      // An instance's own children belong to its prefab, as a template's do to the template.
      if (child.element !== undefined && !fromTemplate.has(child.name)) this.edit.remove(child);
    }
  }

  /** Matches by name, and same-named ones in order. */
  private children(parent: SceneNode, inputs: unknown[], depth: number, isTemplate: boolean): Set<SceneNode> {
    const unmatched = new Map<string, SceneNode[]>();
    for (const child of parent.children.toReversed()) {
      const named = unmatched.get(child.name) ?? [];
      unmatched.set(child.name, named);
      named.push(child);
    }
    const matched = new Set<SceneNode>();
    for (const input of inputs) {
      const spec = check(input);
      if (isTemplate) delete spec.values.layer;
      const existing = unmatched.get(this.nameOf(spec))?.pop();
      if (existing) this.requireSamePrefab(existing, spec);
      const node = existing ?? this.createNode(parent, spec, depth);
      matched.add(node);
      this.fill(node, spec, depth, isTemplate);
    }
    return matched;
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
