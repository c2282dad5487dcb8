import { LIMITS, Refusal, type SceneOp, toErrorBody } from '@cocos-mcp/contract';
import { World } from '@cocos-mcp/project-model/space';
import { childrenNamed, type SceneNode } from '@cocos-mcp/project-model/tree';
import { findClass, findComponent, findNode, nodesNamed } from '../lookup/nodes';
import { SpecApplier } from './apply-spec';
import { NodeUpdate } from './node-update';
import { componentValues } from './requests';
import type { SceneEdit } from './scene-edit';
import { matchInWorld } from './set-transform';
import { holderOnBone } from './sockets';

type OpField = Exclude<keyof SceneOp, 'op'>;

/** A field that an op does not use is refused: ignoring it would look like success. */
const OP_FIELDS: Record<SceneOp['op'], OpField[]> = {
  create: ['parent', 'bone', 'spec', 'index', 'name', 'props', 'components'],
  set: ['node', 'name', 'component', 'props', 'components'],
  move: ['node', 'parent', 'bone', 'index', 'keepWorld'],
  duplicate: ['node', 'name', 'parent', 'index', 'props', 'components'],
  delete: ['node'],
  add_component: ['node', 'component', 'props', 'components'],
  remove_component: ['node', 'component'],
};

/**
 * Runs ops in order, but one waits for a parent that a later one creates. With a `subject`, they default to that
 * node and may name others relative to it.
 */
export function runOps(edit: SceneEdit, ops: readonly SceneOp[], subject?: SceneNode): void {
  if (ops.length > LIMITS.operations) {
    throw new Refusal('LIMIT_EXCEEDED', `${ops.length} ops are past the limit of ${LIMITS.operations}.`);
  }
  const { postponed, tree } = edit;
  const inOp = (index: number, step: () => void): void => {
    try {
      step();
    } catch (error) {
      const { code, message, next } = toErrorBody(error);
      throw code === 'INTERNAL' || ops.length === 1
        ? error
        : new Refusal(code, `ops[${index}]: ${message}`, next);
    }
  };
  const settle = (within?: SceneNode): void => {
    postponed.op = undefined;
    for (const { op, set } of postponed.take(within)) inOp(op, set);
  };
  const run = ([index, op]: [number, SceneOp]): void => {
    // A copy would lack the values that still wait, and what is removed cannot take them.
    if (/^(duplicate|delete|remove_component)$/.test(op.op))
      settle(op.node === undefined ? subject : (nodesNamed(tree, op.node, subject)[0] ?? tree.root));
    postponed.op = index;
    inOp(index, () => new OpRunner(edit, op, subject).run());
  };
  const hasParent = ([, { parent }]: [number, SceneOp]): boolean =>
    parent === undefined || nodesNamed(tree, parent, subject).length > 0;
  let names: string | undefined;
  /** Whether any op may give a node the name of this one's parent. A misspelt one is refused in its turn. */
  const mayGetParent = ({ parent = '' }: SceneOp): boolean => {
    names ??= JSON.stringify(ops.map(({ name, spec, props }) => [name, spec, props]));
    return names.includes(JSON.stringify(parent.slice(parent.lastIndexOf('/') + 1)).slice(1, -1));
  };
  const orphans: [number, SceneOp][] = [];
  for (const entry of ops.entries()) {
    if (!hasParent(entry) && mayGetParent(entry[1])) {
      orphans.push(entry);
      continue;
    }
    run(entry);
    for (let place = orphans.findIndex(hasParent); place >= 0; place = orphans.findIndex(hasParent))
      orphans.splice(place, 1).forEach(run);
  }
  // The first of these is refused, as its parent never came.
  orphans.forEach(run);
  settle();
}

class OpRunner {
  constructor(
    private readonly edit: SceneEdit,
    private readonly op: SceneOp,
    private readonly subject: SceneNode | undefined,
  ) {}

  run(): void {
    const { edit, op } = this;
    const allowed = OP_FIELDS[op.op];
    const stray = Object.keys(op).find((key) => key !== 'op' && !allowed.includes(key as OpField));
    if (stray)
      throw new Refusal('INVALID_ARGUMENT', `The ${op.op} op takes ${allowed.join(', ')}, but not ${stray}.`);
    const steps: Record<SceneOp['op'], () => void> = {
      create: () => this.create(),
      set: () => this.change(this.node()),
      move: () => this.place(this.node()),
      duplicate: () => this.duplicate(this.node()),
      delete: () => edit.remove(this.node()),
      add_component: () => this.addComponents(this.node()),
      remove_component: () =>
        edit.removeComponent(findComponent(edit.project.classes, this.node(), this.required('component'))),
    };
    steps[op.op]();
  }

  private node(): SceneNode {
    return this.op.node === undefined && this.subject ? this.subject : this.find(this.required('node'));
  }

  private change(node: SceneNode): void {
    const { name, props, components } = this.op;
    if (name !== undefined) this.edit.set(node, 'name', name);
    else if (!props && !components) this.required('props');
    this.set(node);
  }

  private create(): void {
    const { edit, op } = this;
    const parent = this.onBone(
      op.parent === undefined ? (this.subject ?? edit.tree.root) : this.find(op.parent),
    );
    const { name, components } = op;
    const named = Object.entries({ name, components }).filter(([, value]) => value !== undefined);
    const given = [...Object.entries(op.props ?? {}), ...named, ...Object.entries(op.spec ?? {})];
    const spec = Object.fromEntries(given);
    const twice = given.find(([key, value]) => value !== spec[key]);
    if (twice)
      throw new Refusal('INVALID_ARGUMENT', `The create op has ${twice[0]} twice.`, 'Give it in spec only.');
    edit.move(new SpecApplier(edit).create(parent, spec), parent, op.index);
  }

  private set(node: SceneNode): void {
    const { edit, op } = this;
    const { classes } = edit.project;
    const update = new NodeUpdate(edit, node);
    for (const [label, input] of Object.entries(op.components ?? {})) {
      update.addComponentValues(findComponent(classes, node, label), componentValues(label, input));
    }
    if (op.component === undefined || op.component === 'cc.Node' || op.component === 'Node')
      update.addNodeValues(op.props ?? {});
    else update.addComponentValues(findComponent(classes, node, op.component), op.props ?? {});
    update.run();
  }

  private onBone(parent: SceneNode): SceneNode {
    return this.op.bone === undefined ? parent : holderOnBone(this.edit, parent, this.op.bone);
  }

  private place(node: SceneNode): void {
    const { edit, op } = this;
    if (op.parent === undefined) this.required(op.bone === undefined ? 'index' : 'parent');
    const parent = op.parent === undefined ? (node.parent ?? node) : this.onBone(this.find(op.parent));
    const before = op.keepWorld && parent !== node.parent ? new World(edit.project).matrix(node) : undefined;
    edit.move(node, parent, op.index);
    if (before) matchInWorld(edit, node, before);
  }

  /** An unnamed copy is numbered as Creator would, so that paths stay unambiguous. */
  private duplicate(source: SceneNode): void {
    const parent = this.op.parent === undefined ? source.parent : this.find(this.op.parent);
    const copy = this.edit.duplicate(source);
    this.edit.move(copy, parent ?? source, this.op.index);
    this.edit.set(copy, 'name', this.op.name ?? freeName(copy));
    this.set(copy);
  }

  private addComponents(node: SceneNode): void {
    const { edit, op } = this;
    const wanted = Object.entries(op.components ?? {});
    if (op.component !== undefined || wanted.length === 0 || op.props) {
      const name = this.required('component');
      const index = wanted.findIndex(([other]) => other === name);
      const values = index < 0 ? {} : wanted.splice(index, 1)[0]?.[1];
      wanted.unshift([name, { ...values, ...op.props }]);
    }
    const update = new NodeUpdate(edit, node);
    const known = new Set(node.components);
    for (const [name, input] of wanted) {
      const info = findClass(edit.project.classes, name);
      // One that an earlier component of this op required is the one that is meant.
      const required = node.components.find((other) => other.type === info.id && !known.has(other));
      const component = required ?? edit.addComponent(node, info);
      known.add(component);
      update.addComponentValues(component, componentValues(name, input));
    }
    update.run();
  }

  private find(reference: string): SceneNode {
    return findNode(this.edit.tree, reference, this.subject);
  }

  private required<Field extends OpField>(field: Field): NonNullable<SceneOp[Field]> {
    const value = this.op[field];
    if (value === undefined) throw new Refusal('INVALID_ARGUMENT', `The ${this.op.op} op needs ${field}.`);
    return value;
  }
}

/** By parent and stem: the last number given, so that many copies do not each count from 1. */
const lastNumbers = new WeakMap<SceneNode, Map<string, number>>();

function freeName(copy: SceneNode): string {
  const parent = copy.parent as SceneNode;
  const numbers = lastNumbers.get(parent) ?? new Map<string, number>();
  lastNumbers.set(parent, numbers);
  const stem = copy.name.replace(/-\d{3,}$/, '');
  const isTaken = (name: string): boolean => childrenNamed(parent, name).size > Number(name === copy.name);
  let name = copy.name;
  while (isTaken(name)) {
    const number = (numbers.get(stem) ?? 0) + 1;
    numbers.set(stem, number);
    name = `${stem}-${String(number).padStart(3, '0')}`;
  }
  return name;
}
