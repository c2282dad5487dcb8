import { engineClass, extendsEngineClass } from '../../classes/engine';
import { append } from '../../maps';
import { SceneComponent, SceneNode, type SceneObject } from '../../tree/objects';
import type { Conflicts } from './conflicts';
import { deletedFrom } from './deletions';
import { mergeOrder } from './order';
import { CHOICES, ofEach, type Side } from './sides';
import { holderOf, written } from './version';
import type { Versions } from './versions';

export type HeldList = 'children' | 'components';

function excludes(component: SceneObject, other: SceneObject): boolean {
  const sole = engineClass(component.type)?.disallowMultiple;
  return sole !== undefined && extendsEngineClass(other.type, sole);
}

/** Which nodes, components and parts the merged document has, where, and in which order. */
export class Structure {
  /** By key, for all that stays: the key of what holds it. The root has none. */
  readonly holders = new Map<string, string | undefined>();
  /** What the sides hold in different places. */
  private readonly moved: string[] = [];
  /** What went back to another place, as its holder is gone. */
  private readonly returned: string[] = [];
  private readonly settled = new Set<string>();
  private readonly held = {
    children: new Map<string | undefined, string[]>(),
    components: new Map<string | undefined, string[]>(),
  };

  constructor(
    private readonly versions: Versions,
    private readonly conflicts: Conflicts,
  ) {
    const deleted = new Set(CHOICES.flatMap((side) => deletedFrom(versions, side, conflicts)));
    for (const side of CHOICES) {
      for (const [key, object] of versions[side].objects)
        if (!deleted.has(key) && !this.holders.has(key)) this.holders.set(key, this.place(object));
    }
    this.dropRivals();
    while (this.settleOrphans() || this.breakCycle());
    for (const [key, holder] of this.holders) {
      const object = versions.any(key);
      if (object.element === undefined) continue;
      append(this.held[object instanceof SceneComponent ? 'components' : 'children'], holder, key);
    }
  }

  /** What may be held otherwise than in ours, or hold other things. An instance's mounts are not among its values. */
  unsettled(): Set<string> {
    const { versions, holders } = this;
    const keys = new Set<string | undefined>();
    for (const key of [...versions.differing, ...this.moved, ...this.returned])
      keys.add(key).add(holders.get(key)).add(this.holderIn('ours', key));
    for (const list of Object.values(this.held)) {
      for (const key of list.keys()) if (key !== undefined && versions.any(key).owner) keys.add(key);
    }
    return new Set([...keys].filter((key): key is string => key !== undefined && holders.has(key)));
  }

  holderIn(side: Side, key: string): string | undefined {
    const object = this.versions[side].objects.get(key);
    return object && holderOf(object)?.key;
  }

  /** The keys of what a version writes under a node or part. */
  listIn(side: Side, key: string, list: HeldList): string[] {
    const node = this.versions[side].objects.get(key) as SceneNode | undefined;
    return written<SceneObject>(node?.[list]).map((object) => object.key);
  }

  list(key: string, list: HeldList): readonly string[] {
    const { versions, conflicts } = this;
    const lists = ofEach((side) => this.listIn(side, key, list));
    const members = this.held[list].get(key) ?? [];
    const inOurs =
      lists.ours.length === members.length && lists.ours.every((own) => this.holders.get(own) === key);
    return mergeOrder(lists, inOurs ? lists.ours : members, () => {
      const values = ofEach((side) => lists[side].map((inner) => versions[side].objects.get(inner)));
      const side = conflicts.raise({ kind: 'order', object: versions.any(key), path: [list], values });
      return side === 'base' ? 'ours' : side;
    });
  }

  private place(object: SceneObject): string | undefined {
    const { key } = object;
    const [ours, theirs] = [this.holderIn('ours', key), this.holderIn('theirs', key)];
    if (ours === theirs || ours === undefined || theirs === undefined) return ours ?? theirs;
    this.moved.push(key);
    const base = this.holderIn('base', key);
    if (base === ours || base === theirs) return base === ours ? theirs : ours;
    const side = this.conflicts.raise({ kind: 'parent', object, path: [], values: this.parents(key) });
    return this.holderIn(side, key) ?? ours;
  }

  private parents(key: string): Record<Side, SceneNode | undefined> {
    const objects = this.versions.at(key);
    return ofEach((side) => objects[side] && holderOf(objects[side]));
  }

  /** Each side gave a node a component that cannot share it with the other's. */
  private dropRivals(): void {
    const { versions, holders } = this;
    for (const key of versions.differing) {
      const ours = versions.ours.objects.get(key);
      if (!(ours instanceof SceneComponent) || versions.theirs.objects.has(key)) continue;
      for (const theirs of written((versions.theirs.objects.get(ours.node.key) as SceneNode)?.components)) {
        if (versions.ours.objects.has(theirs.key) || !holders.has(key) || !holders.has(theirs.key)) continue;
        if (!excludes(ours, theirs) && !excludes(theirs, ours)) continue;
        const side = this.conflicts.raise({
          kind: 'components',
          object: ours,
          path: [],
          values: { ours, theirs },
          message: 'The two cannot share a node.',
        });
        holders.delete(side === 'theirs' ? key : theirs.key);
      }
    }
  }

  /** Where a conflict went to a deletion, what was added inside goes too, and what was moved in goes back. */
  private settleOrphans(): boolean {
    const { holders, versions } = this;
    let found = false;
    for (const [key, holder] of holders) {
      if (holder === undefined || holders.has(holder)) continue;
      found = true;
      const { base, ours, theirs } = versions.at(key);
      const object = versions.any(key);
      const isMovable = object instanceof SceneNode && object.element !== undefined;
      if (!isMovable || !(base ?? (ours && theirs))) {
        holders.delete(key);
        continue;
      }
      const places = [...CHOICES, 'base' as const].map((side) => this.holderIn(side, key));
      const isFree = (place: string | undefined): boolean =>
        place !== undefined && holders.has(place) && !this.ancestry(place).includes(key);
      holders.set(key, places.find(isFree) ?? 'root');
      this.returned.push(key);
    }
    return found;
  }

  /** From a key upwards, until the root or a repeat. */
  private ancestry(key: string): string[] {
    const chain = new Set<string>();
    for (let step: string | undefined = key; step !== undefined && !chain.has(step); ) {
      chain.add(step);
      step = this.holders.get(step);
    }
    return [...chain];
  }

  /** Two moves that are fine alone can put a node inside itself. The moves of one side are then taken back. */
  private breakCycle(): boolean {
    const { holders, moved } = this;
    for (const key of moved.toSorted()) {
      const chain = this.ancestry(key);
      if (holders.get(chain.at(-1) as string) !== key) continue;
      const movers = moved.filter((other) => chain.includes(other));
      const chosen = this.conflicts.raise({
        kind: 'cycle',
        object: this.versions.any(key),
        path: [],
        values: this.parents(key),
        message: `With the moves of both sides, ${movers.map((other) => (this.versions.any(other) as SceneNode).name).join(' and ')} would be inside each other.`,
      });
      const differ = (side: Side): string[] =>
        movers.filter((other) => this.holderIn(side, other) !== holders.get(other));
      // Each node is given the other side's place once at most, so that this ends.
      const side =
        chosen === 'theirs' && differ(chosen).some((other) => !this.settled.has(other)) ? chosen : 'ours';
      const undone = differ(side);
      for (const other of undone) {
        holders.set(other, this.holderIn(side, other));
        this.settled.add(other);
      }
      if (undone.length === 0) holders.set(key, 'root');
      return true;
    }
    return false;
  }
}
