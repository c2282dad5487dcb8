// Writes what a merged document says about its instances: overrides, mounts, removals and references.
import { indexOf, linkTo, listOf } from '../../documents/document';
import { MOUNT_LIST, MOUNT_TYPE, type MountKind } from '../../documents/mounts';
import { ModelError } from '../../errors';
import type { Json, JsonObject } from '../../json';
import { type Instance, type SceneNode, SceneObject, targetKey } from '../../tree/objects';
import type { Entry } from './entries';
import { mergeOrder } from './order';
import type { Result } from './result';
import { CHOICES, ofEach, type Side, type Three } from './sides';
import type { Structure } from './structure';
import type { Taken } from './value-merger';
import type { Versions } from './versions';

type Listed = readonly [holder: SceneObject, entry: Entry];

const HELD = { mountedChildren: 'children', mountedComponents: 'components' } as const;

export class RecordWriter {
  constructor(
    private readonly versions: Versions,
    private readonly structure: Structure,
    private readonly result: Result,
    /** By key, for what did not simply stay ours. */
    private readonly taken: ReadonlyMap<string, Taken[]>,
  ) {}

  /** Fills the four lists of the instance with this root. */
  instance(key: string): void {
    const { versions, structure, result } = this;
    const instances = ofEach((side) => versions[side].objects.get(key)?.owner);
    const info = result.follow(result.elements[result.slots.get(key) as number]?._prefab);
    const index = indexOf(info?.instance);
    if (index === undefined)
      throw new ModelError('PREFAB_RULE', 'Its root is an instance on one side and not on the other.');
    const parts = new Map<string, SceneNode>();
    for (const side of CHOICES) {
      for (const part of versions[side].parts.get(instances[side] as Instance)?.values() ?? [])
        if (!parts.has(part.key)) parts.set(part.key, part);
    }
    const all = [versions.any(key), ...parts.values()];
    const [hosts, removed] = [true, false].map((stays) =>
      all.filter((part) => structure.holders.has(part.key) === stays),
    ) as [SceneObject[], SceneObject[]];
    const ours = versions.ours.document.elements[instances.ours?.element ?? -1];
    const overrides = ofEach((side) => versions[side].overrides.get(instances[side] as Instance) ?? []);
    const targets = new Map(
      overrides.ours.map(([part, { link }]) => [part.key, result.follow(link)?.targetInfo]),
    );
    const lists: Record<string, Json[]> = {
      mountedChildren: this.mounts('mountedChildren', hosts, ours),
      mountedComponents: this.mounts('mountedComponents', hosts, ours),
      propertyOverrides: this.records(overrides, 'override', ({ side, entry, merged }, holder) => {
        if (side === 'ours' && merged === undefined) return entry.link;
        const { targetInfo, ...others } = versions[side].document.follow(entry.link) as JsonObject;
        const own = {
          ...(result.take(side, others) as JsonObject),
          ...(merged !== undefined && { value: merged }),
        };
        // Creator gives the overrides of one target one TargetInfo.
        if (!targets.has(holder)) targets.set(holder, result.take(side, targetInfo));
        return result.addLinked({ __type__: others.__type__, targetInfo: targets.get(holder), ...own });
      }),
      removedComponents: this.byAddress(removed, ours?.removedComponents, (link) => link).map(
        ([part, link]) => link ?? this.targetInfo(part),
      ),
    };
    const stored = result.elements[index] as JsonObject;
    const needed = Object.entries(lists).filter(
      ([name, list]) => list.length > 0 || Array.isArray(stored[name]),
    );
    result.update(index, Object.fromEntries(needed));
  }

  /** Fills the root's PrefabInfo: the instances to expand, and the references that lead into them. */
  topInfo(): void {
    const { versions, structure, result } = this;
    const references = ofEach((side) => versions[side].references);
    const targetOverrides = this.records(references, 'reference', ({ side, entry: { value, link } }) => {
      const isLost = value instanceof SceneObject && !value.removed && !structure.holders.has(value.key);
      return isLost ? undefined : result.take(side, link);
    });
    const roots = this.instanceRoots();
    const root = result.slots.get('root') as number;
    let index = indexOf(result.elements[root]?._prefab);
    if (index === undefined) {
      const side = [...CHOICES, 'base' as const].find((each) => versions[each].topInfo);
      if (!side || targetOverrides.length + roots.length === 0) return;
      const { root: stub, scope } = versions[side];
      const info = result.take(side, scope.list.elements[stub.element as number]?._prefab) as JsonObject;
      index = indexOf(info) ?? result.add(info);
      result.update(root, { _prefab: linkTo(index) });
    }
    const stored = result.elements[index] as JsonObject;
    const holdsAny = (name: string): boolean => listOf(stored[name]).length > 0;
    result.update(index, {
      ...((targetOverrides.length > 0 || holdsAny('targetOverrides')) && { targetOverrides }),
      ...((roots.length > 0 || holdsAny('nestedPrefabInstanceRoots')) && {
        nestedPrefabInstanceRoots: roots.length > 0 ? roots : undefined,
      }),
    });
  }

  /** The engine expands what is listed, and needs an instance before those that are mounted in it. */
  private instanceRoots(): Json[] {
    const { versions, structure, result } = this;
    const listed = ofEach((side) =>
      listOf(versions[side].topInfo?.nestedPrefabInstanceRoots).flatMap(
        (link) => versions[side].scope.objects[indexOf(link) ?? -1]?.key ?? [],
      ),
    );
    const wasListed = new Set([...listed.ours, ...listed.theirs]);
    // The oldest files have no such list.
    if (wasListed.size === 0) return [];
    const hostOf = (key: string): string | undefined => {
      const holder = structure.holders.get(key);
      if (holder === undefined || holder === 'root') return undefined;
      return versions.any(holder).owner?.root.key ?? hostOf(holder);
    };
    const stubs = CHOICES.flatMap((side) => [...versions[side].parts.keys()].map(({ root }) => root.key));
    const wanted = new Set(
      [...wasListed, ...stubs].filter(
        (key) => result.slots.has(key) && (wasListed.has(key) || (key !== 'root' && !hostOf(key))),
      ),
    );
    const order = new Set<string>();
    const add = (key: string | undefined): void => {
      if (key === undefined || order.has(key)) return;
      add(hostOf(key));
      if (wanted.has(key)) order.add(key);
    };
    for (const key of mergeOrder(listed, [...wanted])) add(key);
    return [...order].map((key) => linkTo(result.slots.get(key) as number));
  }

  /** The records that stay, in the order of both sides: of two that set one value, the last wins. */
  private records(
    lists: Three<readonly Listed[]>,
    kind: Entry['kind'],
    write: (taken: Taken, holder: string) => Json | undefined,
  ): Json[] {
    const chosen = new Map<string, [Taken, string]>();
    const seen = new Set<string>();
    const ids = ofEach((side) => lists[side].map(([{ key }, { id }]) => `${key} ${id}`));
    for (const side of [...CHOICES, 'base'] as Side[]) {
      for (const [holder] of lists[side]) {
        if (seen.has(holder.key)) continue;
        const taken = this.takenAt(side, holder);
        if (taken) seen.add(holder.key);
        for (const each of taken ?? [])
          if (each.entry.kind === kind) chosen.set(`${holder.key} ${each.entry.id}`, [each, holder.key]);
      }
    }
    return mergeOrder(ids, [...chosen.keys()])
      .map((id) => write(...(chosen.get(id) as [Taken, string])))
      .filter((link) => link !== undefined);
  }

  private takenAt(side: Side, holder: SceneObject): Taken[] | undefined {
    const { holders } = this.structure;
    const own = (): Taken[] => this.versions[side].recordsOf(holder).map((entry) => ({ side, entry }));
    if (holders.has(holder.key))
      return this.taken.get(holder.key) ?? (side === 'ours' && !holder.removed ? own() : undefined);
    // The overrides of a removed component count again if it is put back.
    return side !== 'base' && holder.removed && holders.has(holder.owner?.root.key ?? '') ? own() : undefined;
  }

  private mounts(kind: MountKind, hosts: SceneObject[], ours: JsonObject | undefined): Json[] {
    const { structure, result } = this;
    return this.byAddress(hosts, ours?.[kind], (link) => result.follow(link)?.targetInfo).flatMap(
      ([host, link]): Json[] => {
        const links = structure
          .list(host.key, HELD[kind])
          .map((key) => linkTo(result.slots.get(key) as number));
        if (links.length === 0) return [];
        const index =
          indexOf(link) ?? result.add({ __type__: MOUNT_TYPE[kind], targetInfo: this.targetInfo(host) });
        result.update(index, { [MOUNT_LIST[kind]]: links });
        return [linkTo(index)];
      },
    );
  }

  /** Each part with our record about it, where there is one; those first, and in our order. */
  private byAddress(
    parts: SceneObject[],
    ours: Json | undefined,
    targetOf: (link: Json) => Json | undefined,
  ): [SceneObject, Json | undefined][] {
    const left = new Map(parts.map((part) => [targetKey(part.localID ?? []), part]));
    const known = listOf(ours).flatMap((link): [SceneObject, Json][] => {
      const address = targetKey(this.result.localID(targetOf(link)));
      const part = left.get(address);
      left.delete(address);
      return part ? [[part, link]] : [];
    });
    return [...known, ...[...left.values()].map((part): [SceneObject, undefined] => [part, undefined])];
  }

  private targetInfo({ localID }: SceneObject): JsonObject {
    return this.result.addLinked({ __type__: 'cc.TargetInfo', localID });
  }
}
