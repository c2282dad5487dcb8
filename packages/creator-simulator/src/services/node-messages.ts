import { broadcast, type Handlers } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { Selection } from '../editor/selection';
import { isOn } from '../editor/switches';
import type { LiveDocument } from '../scene/document';
import { duplicateSubtree } from '../scene/instances';
import {
  attach,
  destroyed,
  detach,
  isInsideInstance,
  type LiveNode,
  lineage,
  partsOf,
} from '../scene/objects';
import { setWorldTransform, worldTransform } from '../scene/transform';
import { availableName, type CreateNodeOptions, createNodeIn, insert } from './create-node';
import type { Stage } from './stage';

interface SetParentOptions {
  parent: string;
  uuids: string | string[];
  keepWorldTransform?: boolean;
}

/** The nodes that may be moved or removed: not the root, and not an instance's own children. */
function looseNodes(document: LiveDocument, uuids: string | string[]): LiveNode[] {
  return [uuids]
    .flat()
    .flatMap((uuid) => document.node(uuid) ?? [])
    .filter((node) => lineage(node).indexOf(document.tree.root) > 0 && !isInsideInstance(node));
}

export function destroyNode(document: LiveDocument, node: LiveNode): void {
  const parent = node._parent;
  for (const part of partsOf(node)) destroyed.add(part);
  detach(node);
  document.forgetParts();
  document.noteStructure();
  Selection.unselect('node', node._id);
  broadcast('scene:remove-node', node._id);
  if (parent) document.change(parent, () => undefined);
}

function setParent(document: LiveDocument, options: SetParentOptions): string[] {
  const parent = document.node(options.parent) ?? document.tree.root;
  const nodes = looseNodes(document, options.uuids);
  later(DELAY.treeUpdate, () => {
    for (const node of nodes) {
      if (destroyed.has(node) || lineage(parent).includes(node) || !document.isWritable(parent)) continue;
      if (node._parent === parent) continue;
      const world = worldTransform(node);
      attach(node, parent);
      document.noteStructure();
      document.change(node, () => {
        if (options.keepWorldTransform) setWorldTransform(node, world);
      });
    }
  });
  return [options.uuids].flat();
}

function duplicate(document: LiveDocument, uuids: string | string[]): string[] {
  const copies = [uuids].flat().flatMap((uuid) => {
    const source = document.node(uuid);
    if (!source?._parent || source === document.tree.root || !document.isWritable(source._parent)) return [];
    const copy = duplicateSubtree(source);
    const name = availableName(source._name, source._parent);
    insert(document, copy, source._parent);
    document.change(copy, () => {
      copy._name = name;
    });
    return [copy._id];
  });
  if (!isOn('creationKeepsSelection')) Selection.update('node', copies);
  return copies;
}

export function nodeMessages(stage: Stage): Handlers {
  return {
    'create-node': (options?: CreateNodeOptions) => createNodeIn(stage, options ?? {}),
    'set-parent': (options: SetParentOptions) => setParent(stage.current, options),
    'duplicate-node': (uuids: string | string[]) => duplicate(stage.current, uuids),
    'remove-node': ({ uuid }: { uuid: string | string[] }): void => {
      for (const node of looseNodes(stage.current, uuid)) destroyNode(stage.current, node);
    },
  };
}
