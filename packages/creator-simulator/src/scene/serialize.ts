import { type Bag, isBag } from '../bag';
import { classes } from './classes';
import { appliedEntries } from './load';
import {
  DONT_SAVE,
  dataKeys,
  destroyed,
  isInsideInstance,
  isInstanceRoot,
  isLive,
  isNode,
  isPart,
  type LiveComponent,
  type LiveNode,
  type Mount,
  nodesOf,
  origins,
  type Part,
  type PrefabInfo,
  referencesIn,
  relinks,
  type TargetOverride,
  type Tree,
  targetInfo,
} from './objects';

/** Objects that are written in another form than they have in memory. */
type Substitutes = Map<object, Bag>;

function mountsOf(
  stub: LiveNode,
  kind: 'nodes' | 'components',
  saved: Mount[],
  substitutes: Substitutes,
): Mount[] {
  const fresh = nodesOf(stub).flatMap((host): Mount[] => {
    const origin = origins.get(host);
    if (origin?.root !== stub) return [];
    const members: Part[] = kind === 'nodes' ? host._children : host._components;
    const added = members.filter((part) => origins.get(part)?.root !== stub);
    if (added.length === 0) return [];
    for (const part of added) {
      substitutes.set(part, { ...(substitutes.get(part) ?? part), __editorExtras__: { mountedRoot: stub } });
    }
    const known = saved.find((entry) => appliedEntries.get(entry) === host);
    const __type__ = kind === 'nodes' ? 'cc.MountedChildrenInfo' : 'cc.MountedComponentsInfo';
    return [{ __type__, targetInfo: known?.targetInfo ?? targetInfo(origin.localID), [kind]: added }];
  });
  const kept = saved.flatMap((entry) =>
    appliedEntries.has(entry) ? fresh.filter((mount) => mount.targetInfo === entry.targetInfo) : [entry],
  );
  return [...new Set([...kept, ...fresh])];
}

function foldInstances(stubs: LiveNode[], substitutes: Substitutes): void {
  for (const stub of stubs) {
    const { __type__, _objFlags, _parent, _prefab } = stub;
    substitutes.set(stub, { __type__, _objFlags, _parent, _prefab, __editorExtras__: {} });
  }
  for (const stub of stubs) {
    const instance = stub._prefab?.instance;
    if (!instance) continue;
    substitutes.set(instance, {
      ...instance,
      mountedChildren: mountsOf(stub, 'nodes', instance.mountedChildren, substitutes),
      mountedComponents: mountsOf(stub, 'components', instance.mountedComponents, substitutes),
    });
  }
}

function crossingsOf(holder: LiveComponent): TargetOverride[] {
  const from = origins.get(holder);
  const marks = relinks.get(holder);
  if (from && !marks) return [];
  return dataKeys(holder)
    .flatMap((key) => referencesIn(holder[key], [key]))
    .flatMap(({ path, target }): TargetOverride[] => {
      const to = origins.get(target);
      const declaredBy = marks?.get(path.join('.'));
      const belongsHere = from ? declaredBy && !origins.has(declaredBy) : isInsideInstance(target);
      if (!to || !belongsHere) return [];
      return [
        {
          __type__: 'cc.TargetOverrideInfo',
          source: from?.root ?? holder,
          sourceInfo: from ? targetInfo(from.localID) : null,
          propertyPath: path,
          target: to.root,
          targetInfo: targetInfo(to.localID),
        },
      ];
    });
}

function targetOverridesOf(root: LiveNode, nodes: LiveNode[]): TargetOverride[] {
  const wanted = new Map<Part, TargetOverride[]>(
    nodes.flatMap((node) => node._components.map((holder) => [holder, crossingsOf(holder)])),
  );
  const kept = (root._prefab?.targetOverrides ?? []).flatMap((entry) => {
    const holder = appliedEntries.get(entry);
    if (!holder) return [entry];
    return wanted.get(holder)?.filter((one) => `${one.propertyPath}` === `${entry.propertyPath}`) ?? [];
  });
  return [...new Set([...kept, ...[...wanted.values()].flat()])];
}

function topInfo(root: LiveNode, nodes: LiveNode[], stubs: LiveNode[]): PrefabInfo | null {
  const overrides = targetOverridesOf(root, nodes);
  if (!root._prefab && stubs.length === 0) return null;
  const blank = { __type__: 'cc.PrefabInfo', root: null, asset: null, fileId: root._id, instance: null };
  const info: PrefabInfo = { ...(root._prefab ?? blank) };
  const listed = info.nestedPrefabInstanceRoots;
  if (overrides.length > 0 || info.targetOverrides || !root._prefab) {
    info.targetOverrides = overrides.length > 0 || info.targetOverrides ? overrides : null;
  }
  if (stubs.length > 0) {
    info.nestedPrefabInstanceRoots = [
      ...new Set([...(listed ?? []).filter((one) => stubs.includes(one)), ...stubs]),
    ];
  } else if (listed) delete info.nestedPrefabInstanceRoots;
  return info;
}

/** Writes a tree as Creator does: pre-order numbering, instances folded back into stubs and overrides. */
export function serializeTree({ asset, root }: Tree, keepIds: boolean): string {
  const nodes = nodesOf(root);
  const stubs = nodes.filter(
    (node) => isInstanceRoot(node) || (node._prefab?.instance && !origins.has(node) && node !== root),
  );
  const substitutes: Substitutes = new Map();
  foldInstances(stubs, substitutes);
  substitutes.set(root, { ...root, _parent: null, _prefab: topInfo(root, nodes, stubs) });

  const elements: Bag[] = [];
  const numbers = new Map<object, number>();
  const fill = (source: Bag, into: Bag): Bag => {
    const fields = isLive(source) ? classes.get(source.__type__)?.fields : undefined;
    for (const [key, value] of Object.entries(source)) {
      if (key in into) continue;
      into[key] = key === '_id' && !keepIds ? '' : write(value);
      const former = fields?.[key]?.formerlySerializedAs;
      if (former) into[former] = into[key];
    }
    return into;
  };
  const write = (value: unknown): unknown => {
    if (Array.isArray(value)) {
      return Array.from(
        value.filter((item) => !(isNode(item) && item._objFlags & DONT_SAVE)),
        write,
      );
    }
    if (!isBag(value)) return value ?? null;
    if (isPart(value) && (destroyed.has(value) || isInsideInstance(value))) return null;
    if (!isLive(value) || classes.get(value.__type__)?.inline) return fill(value, {});
    const known = numbers.get(value);
    if (known !== undefined) return { __id__: known };
    const element: Bag = {};
    const number = elements.push(element) - 1;
    numbers.set(value, number);
    fill(substitutes.get(value) ?? value, element);
    return { __id__: number };
  };
  write(asset);
  return JSON.stringify(elements, null, 2);
}
