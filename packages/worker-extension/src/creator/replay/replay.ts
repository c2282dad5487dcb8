import { Refusal } from '@cocos-mcp/contract';
import type { ClassRegistry } from '@cocos-mcp/project-model/classes';
import { nodeOf, SceneComponent, type SceneNode } from '@cocos-mcp/project-model/tree';
import type { Primitive } from '@cocos-mcp/worker-core';
import type { Channel } from '../channel';
import type { Place } from '../place';
import { DumpEncoder } from './dumps';
import type { LiveTree } from './live-tree';
import { withAncestors } from './route';
import { orderedSettings, type Setting, settingOf } from './settings';

type Step<Op extends Primitive['op']> = Extract<Primitive, { op: Op }>;

/** Sends a command, unless the call has to stop. */
export type Send = Channel['send'];

const DEFAULT_LAYER = 1 << 30;

/**
 * Carries out a plan with editor messages: nodes, then components, then values, reading the hierarchy in
 * between because Creator adds things by itself. A step whose object is missing is left out, and the
 * read-back reports it.
 */
export class Replay {
  private readonly encoder: DumpEncoder;
  /** By key: the layer that a node has in the editor now, where the plan ends with another or may. */
  private readonly layers = new Map<string, unknown>();
  private readonly reordered = new Set<SceneNode>();
  /** Those that this stage took out of a Layout, which may have placed them since the plan was made. */
  private readonly unplaced: SceneNode[] = [];

  constructor(
    private readonly send: Send,
    private readonly live: LiveTree,
    private readonly classes: ClassRegistry,
    private readonly place: Place,
  ) {
    this.encoder = new DumpEncoder(classes);
  }

  async run(primitives: Primitive[]): Promise<void> {
    for (const step of primitives.toReversed()) {
      if (step.op === 'set' && step.property === 'layer') this.layers.set(step.target.key, step.previous);
    }
    // A copy has to see the edits before it, and none after it.
    let stage: Primitive[] = [];
    const duplicates = primitives.filter((step) => step.op === 'duplicate');
    for (const primitive of primitives) {
      if (primitive.op === 'duplicate') {
        if (stage.length > 0) await this.runStage(stage, duplicates);
        stage = [];
        duplicates.shift();
      }
      stage.push(primitive);
    }
    await this.runStage(stage, []);
    for (const parent of this.reordered) await this.order(parent);
  }

  private async runStage(steps: Primitive[], laterDuplicates: Step<'duplicate'>[]): Promise<void> {
    const newNodes = await this.changeNodes(steps);
    await this.changeComponents(steps);
    const corrections = newNodes.flatMap((step) => this.correctionsOf(step));
    for (const node of this.unplaced.splice(0)) {
      // A Widget places its node itself, and a new position would drag its margins along.
      if (!node.component('cc.Widget')) corrections.push(settingOf(node, 'position', '_lpos', 'cc.Vec3'));
    }
    for (const setting of orderedSettings(steps, corrections, this.classes)) {
      const { target, field } = setting;
      const fields = field && laterDuplicates.find(({ copied }) => copied.has(target))?.copied.get(target);
      await this.set(fields ? { ...setting, value: fields[field] } : setting);
    }
  }

  private async changeNodes(steps: Primitive[]): Promise<Step<'create' | 'duplicate'>[]> {
    const created: Step<'create'>[] = [];
    const copied: Step<'duplicate'>[] = [];
    const removed: string[] = [];
    for (const step of steps) {
      if (step.op === 'create' && (await this.create(step))) created.push(step);
      else if (step.op === 'duplicate' && (await this.duplicate(step))) copied.push(step);
      else if (step.op === 'move') await this.move(step);
      else if (step.op === 'remove') {
        const uuid = this.live.uuidOf(step.node);
        if (uuid === undefined) continue;
        await this.send('scene/remove-node', { uuid });
        removed.push(uuid);
      }
    }
    if (created.length + removed.length > 0) {
      await this.live.readUntil(
        () =>
          created.every(({ node }) => node.removed || this.live.nodeOf(node)) &&
          !removed.some((uuid) => this.live.byUuid(uuid)),
      );
    }
    return [...created, ...copied];
  }

  private async create({ node, parent, name, prefabUuid }: Step<'create'>): Promise<boolean> {
    // Without a parent, Creator would put the node under the selection.
    const parentUuid = this.live.uuidOf(parent);
    if (parentUuid === undefined) return false;
    const source =
      prefabUuid === undefined ? {} : { assetUuid: prefabUuid, type: 'cc.Prefab', unlinkPrefab: false };
    await this.place.noteSelection();
    const answer = await this.send('scene/create-node', {
      parent: parentUuid,
      name,
      nameIncrease: false,
      ...source,
    });
    const [uuid] = [answer].flat();
    if (!uuid) return false;
    this.place.created(uuid);
    this.live.bind(node, uuid);
    this.reordered.add(parent);
    if (prefabUuid === undefined)
      this.layers.set(node.key, (!parent.isScene && this.layerOf(parent)) || DEFAULT_LAYER);
    else if (await this.live.readUntil(() => this.live.byUuid(uuid) !== undefined)) {
      const instance = this.live.byUuid(uuid);
      if (instance) this.live.pairInstance(node, instance);
    }
    return true;
  }

  private async duplicate({ node, source, copies }: Step<'duplicate'>): Promise<boolean> {
    const original = this.live.nodeOf(source);
    if (!original) return false;
    const siblings = (): string[] =>
      (this.live.byUuid(this.live.parentOf(original.uuid))?.children ?? []).map(({ uuid }) => uuid);
    const earlier = new Set(siblings());
    await this.place.noteSelection();
    await this.send('scene/duplicate-node', [original.uuid]);
    const added = (): string | undefined => siblings().find((uuid) => !earlier.has(uuid));
    await this.live.readUntil(() => added() !== undefined);
    const copy = this.live.byUuid(added());
    if (!copy) return false;
    this.place.created(copy.uuid);
    this.live.pairCopy(original, copy, copies);
    for (const [from, to] of copies) {
      if (!(to instanceof SceneComponent)) this.reordered.add(nodeOf(to));
      if (this.layers.has(from.key)) this.layers.set(to.key, this.layers.get(from.key));
    }
    if (node.parent) this.reordered.add(node.parent);
    return true;
  }

  /** Later steps may delete the old parent, so a move that is ignored ends the call. */
  private async move({ node, parent }: Step<'move'>): Promise<void> {
    const [uuid, parentUuid] = [this.live.uuidOf(node), this.live.uuidOf(parent)];
    this.reordered.add(parent);
    if (uuid === undefined) return;
    const arrived = (): boolean => parentUuid !== undefined && this.live.parentOf(uuid) === parentUuid;
    if (arrived()) return;
    const former = this.live.byUuid(this.live.parentOf(uuid));
    if (former?.components?.some(({ type }) => type === 'cc.Layout')) this.unplaced.push(node);
    if (parentUuid !== undefined) {
      await this.send('scene/set-parent', { parent: parentUuid, uuids: [uuid], keepWorldTransform: false });
      if (await this.live.readUntil(arrived)) return;
    }
    throw new Refusal(
      'WRITE_FAILED',
      `Creator did not move ${node.name} to ${parent.path}, so the later steps were not tried.`,
    );
  }

  private async changeComponents(steps: Primitive[]): Promise<void> {
    const changes = steps
      .filter((step) => step.op === 'addComponent' || step.op === 'removeComponent')
      .filter(({ component }) => this.live.nodeOf(component.node))
      // A control such as an EditBox gives its children the components that they still lack.
      .toSorted((a, b) => withAncestors(b.component.node).length - withAncestors(a.component.node).length);
    const awaited: Step<'addComponent' | 'removeComponent'>[] = [];
    for (const step of changes) {
      const { component } = step;
      if (step.op === 'addComponent') {
        if (this.live.claim(component)) continue;
        const uuid = this.live.uuidOf(component.node) as string;
        await this.send('scene/create-component', { uuid, component: component.type });
      } else {
        const uuid = this.live.uuidOf(component);
        if (uuid === undefined) continue;
        await this.send('scene/remove-component', { uuid });
      }
      awaited.push(step);
    }
    if (awaited.length === 0) return;
    const landed = ({ op, component }: (typeof awaited)[number]): boolean =>
      op === 'addComponent' ? this.live.claim(component) : this.live.indexOf(component) < 0;
    await this.live.readUntil(() => awaited.map(landed).every(Boolean));
  }

  /** Creator chooses a new node's layer, an instance's position and sometimes the name. */
  private correctionsOf(step: Step<'create' | 'duplicate'>): Setting[] {
    const { node } = step;
    const corrections: Setting[] = [];
    if (this.live.nodeOf(node)?.name !== node.name)
      corrections.push(settingOf(node, 'name', '_name', 'string'));
    if (step.op === 'duplicate') return corrections;
    if (step.prefabUuid === undefined) corrections.push(settingOf(node, 'layer', '_layer', 'enum'));
    else corrections.push(settingOf(node, 'position', '_lpos', 'cc.Vec3'));
    return corrections;
  }

  private async set(setting: Setting): Promise<void> {
    const { target, property: name, type, value, previous } = setting;
    const uuid = this.live.nodeOf(nodeOf(target))?.uuid;
    const index = target instanceof SceneComponent ? this.live.indexOf(target) : undefined;
    if (uuid === undefined || index === -1) return;
    if (index === undefined && name === 'layer') {
      if (this.layers.get(target.key) === value) return;
      this.layers.set(target.key, value);
    }
    const path = index === undefined ? name : `__comps__.${index}.${name}`;
    for (const write of this.encoder.encode(path, type, value, previous)) {
      if ('dump' in write) await this.send('scene/set-property', { uuid, ...write });
      else {
        const reference = write.reference.removed ? '' : this.live.uuidOf(write.reference);
        if (reference === undefined) continue;
        const dump = { type: write.type, value: { uuid: reference } };
        await this.send('scene/set-property', { uuid, path: write.path, dump });
      }
    }
  }

  /** Children that the plan does not know keep their places. */
  private async order(parent: SceneNode): Promise<void> {
    const live = this.live.nodeOf(parent);
    if (!live) return;
    const current = (live.children ?? []).map(({ uuid }) => uuid);
    const present = new Set(current);
    const planned = parent.children
      .flatMap((child) => this.live.uuidOf(child) ?? [])
      .filter((uuid) => present.has(uuid));
    const known = new Set(planned);
    let next = 0;
    const wanted = current.map((uuid) => (known.has(uuid) ? (planned[next++] as string) : uuid));
    for (const [index, uuid] of wanted.entries()) {
      if (current[index] === uuid) continue;
      // One child that belongs further back is one move, however far it goes.
      const pushBack = current[index + 1] === uuid;
      const from = pushBack ? index : current.indexOf(uuid);
      const to = pushBack ? wanted.indexOf(current[index] as string) : index;
      await this.send('scene/move-array-element', {
        uuid: live.uuid,
        path: 'children',
        target: from,
        offset: to - from,
      });
      current.splice(to, 0, ...current.splice(from, 1));
    }
  }

  private layerOf(node: SceneNode): unknown {
    return this.layers.get(node.key) ?? node.fields._layer;
  }
}
