import { basename } from 'node:path/posix';
import { type Bag, valueAt } from '../bag';
import type { Handlers } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { raiseDialog } from '../editor/dialogs';
import type { LiveDocument } from '../scene/document';
import { adopt, dissolve, forgetFileIds, instantiate, prefabText, ROOT_OVERRIDES } from '../scene/instances';
import { loadTree } from '../scene/load';
import {
  dataKeys,
  destroyed,
  isInsideInstance,
  isInstanceRoot,
  isNode,
  type LiveNode,
  nodesOf,
  origins,
  type Part,
  partsOf,
  referencesIn,
  relinks,
} from '../scene/objects';
import { recordOverride } from '../scene/overrides';
import { insert } from './create-node';
import { destroyNode } from './node-messages';
import type { Stage } from './stage';

function instanceRoot(document: LiveDocument, uuid: unknown): LiveNode | undefined {
  const node = typeof uuid === 'string' ? document.node(uuid) : undefined;
  return node && isInstanceRoot(node) ? node : undefined;
}

/** Re-points, or clears, what the rest of the document holds of some parts. */
function redirect(document: LiveDocument, replacements: Map<Part, Part | null>): void {
  for (const holder of nodesOf(document.tree.root).flatMap((node) => node._components)) {
    if (replacements.has(holder)) continue;
    for (const { path, target } of dataKeys(holder).flatMap((key) => referencesIn(holder[key], [key]))) {
      if (!replacements.has(target)) continue;
      (valueAt(holder, path.slice(0, -1)) as Bag)[path.at(-1) ?? ''] = replacements.get(target);
      recordOverride(holder, path, document.tree.root);
    }
  }
}

/** Puts a fresh instance where a node was. Every uuid changes; references from outside follow by position. */
function replaceWithInstance(
  document: LiveDocument,
  old: LiveNode,
  text: string,
  uuid: string,
  name: string,
): void {
  const parent = old._parent;
  if (!parent) return;
  const library = (wanted: string): string | undefined =>
    wanted === uuid ? text : document.assets.text(wanted);
  const fresh = instantiate(uuid, library, document.tree.root);
  const position = parent._children.indexOf(old);
  const freshParts = partsOf(fresh);
  redirect(document, new Map(partsOf(old).map((part, index) => [part, freshParts[index] ?? null])));
  destroyNode(document, old);
  insert(document, fresh, parent);
  parent._children.splice(position, 0, ...parent._children.splice(-1));
  document.change(fresh, () =>
    Object.assign(fresh, { _name: name, _lpos: old._lpos, _lrot: old._lrot, _euler: old._euler }),
  );
}

async function createPrefab(stage: Stage, nodeUuid: string, url: string): Promise<string | null> {
  const document = stage.current;
  const node = document.node(nodeUuid);
  if (!node || node === document.scene || node === document.tree.root || isInsideInstance(node)) return null;
  if (!url.startsWith('db://assets/')) return null;
  if (
    stage.assets.exists(url) &&
    (await raiseDialog('asset-exists', url, ['Overwrite', 'Cancel'])) === 'Cancel'
  )
    return null;
  const text = prefabText(node);
  const { uuid } = stage.assets.write(url, text).meta;
  later(DELAY.treeUpdate, () => {
    if (document.node(nodeUuid) === node)
      replaceWithInstance(document, node, text, uuid, basename(url, '.prefab'));
  });
  return uuid;
}

/** Writes the asset. The overrides stay listed; what was mounted or removed is now the prefab's own. */
function applyPrefab(stage: Stage, uuid: string): void {
  const root = instanceRoot(stage.current, uuid);
  const asset = root && stage.assets.find(String(root._prefab?.asset?.__uuid__));
  const saved = asset && stage.assets.text(asset.meta.uuid);
  if (!root?._prefab?.instance || !asset || !saved || asset.meta.importer !== 'prefab') return;
  const original = loadTree(saved, stage.assets.text, asset.meta.uuid).root;
  const text = prefabText(root, (tree) => {
    tree.asset._name = original._name;
    for (const key of ROOT_OVERRIDES) tree.root[key] = original[key];
  });
  const claim = (node: LiveNode, prefix: string[]): void => {
    const nested = node === root ? undefined : node._prefab?.instance;
    const scope = nested ? [...prefix, nested.fileId] : prefix;
    for (const part of [node, ...node._components].filter((one) => origins.get(one)?.root !== root)) {
      const fileId = (isNode(part) ? part._prefab : part.__prefab)?.fileId ?? part._id;
      origins.set(part, { root, localID: [...scope, fileId], inner: origins.get(part) });
    }
    for (const child of node._children) claim(child, scope);
  };
  claim(root, []);
  root._prefab.instance.removedComponents = [];
  stage.assets.write(asset.url, text);
}

function restorePrefab(document: LiveDocument, uuid: unknown): boolean {
  const root = instanceRoot(document, uuid);
  const instance = root?._prefab?.instance;
  if (!root || !instance) return false;
  const own = `${origins.get(root)?.localID}`;
  instance.propertyOverrides = instance.propertyOverrides.filter(
    (one) => `${one.targetInfo?.localID}` === own && ROOT_OVERRIDES.includes(`${one.propertyPath}`),
  );
  Object.assign(instance, { mountedChildren: [], mountedComponents: [], removedComponents: [] });
  const belongs = (part: Part): boolean => origins.get(part)?.root === root;
  for (const part of partsOf(root)) {
    relinks.delete(part);
    if (!belongs(part)) destroyed.add(part);
  }
  for (const node of nodesOf(root)) {
    node._children = node._children.filter(belongs);
    node._components = node._components.filter(belongs);
  }
  const ids = new Map(partsOf(document.tree.root).map((part) => [identityOf(part), part._id]));
  document.reload();
  for (const part of partsOf(document.tree.root)) part._id = ids.get(identityOf(part)) ?? part._id;
  return true;
}

function identityOf(part: Part): string {
  const origin = origins.get(part);
  return origin ? `${origin.root._prefab?.instance?.fileId} ${origin.localID}` : part._id;
}

function unlinkPrefab(document: LiveDocument, uuid: string, recursive: boolean): boolean {
  const root = instanceRoot(document, uuid);
  if (!root) return false;
  dissolve(root);
  const nested = (): LiveNode[] => nodesOf(root).filter(isInstanceRoot);
  if (recursive) while (nested().length > 0) nested().forEach(dissolve);
  // Seen on real Creator: an outside reference to a component of a nested instance is lost.
  const inNested = nested()
    .flatMap((stub) => nodesOf(stub))
    .flatMap((node) => node._components);
  const inside = new Map<Part, Part | null>(partsOf(root).map((part) => [part, part]));
  for (const component of inNested) inside.set(component, null);
  redirect(document, inside);
  forgetFileIds(root);
  adopt(root, document.tree);
  document.change(root, () => undefined);
  return true;
}

export function prefabMessages(stage: Stage): Handlers {
  return {
    'create-prefab': (uuid: string, url: string) => createPrefab(stage, uuid, url),
    'apply-prefab': (uuid: string): boolean => {
      applyPrefab(stage, uuid);
      return false;
    },
    'restore-prefab': (uuid: unknown) => restorePrefab(stage.current, uuid),
    'unlink-prefab': (uuid: string, recursive?: boolean) =>
      unlinkPrefab(stage.current, uuid, Boolean(recursive)),
  };
}
