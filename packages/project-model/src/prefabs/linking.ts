import type { CocosDocument } from '../documents/document';
import { DocumentEditor } from '../edit/document-editor';
import { ModelError } from '../errors';
import type { PrefabSource } from '../tree/expand';
import { type Instance, type SceneNode, type SceneObject, targetKey } from '../tree/objects';
import { SceneTree } from '../tree/scene-tree';
import { unseenRecords } from './records';
import { copyValues, replaceOriginals, Transfer } from './transfer';
import { addressInPrefab, pinned, type Twins, unseenContent, zipped } from './twins';

const itself = (target: SceneObject): SceneObject => target;

function takePlace(editor: DocumentEditor, node: SceneNode, old: SceneNode): void {
  const parent = old.parent as SceneNode;
  editor.move(node, parent, parent.children.indexOf(old));
}

/**
 * Moves the subtree of the node with this key into `blank`, an empty prefab, and puts an instance in its
 * place. References that leave the subtree are null in the prefab and overrides on the instance.
 */
export function extractPrefab(
  document: CocosDocument,
  nodeKey: string,
  blank: { uuid: string; document: CocosDocument },
  source: PrefabSource,
): { prefab: CocosDocument; document: CocosDocument } {
  const versions = new Map<string, CocosDocument>();
  const prefabs = pinned(source, versions);
  const editor = new DocumentEditor(document, prefabs);
  const node = editor.tree.byKey(nodeKey) as SceneNode;
  requireExtractable(node);

  const prefabEditor = new DocumentEditor(blank.document, prefabs);
  const { root } = prefabEditor.tree;
  const { name } = root;
  const transfer = new Transfer(prefabEditor, editor.tree, 'move');
  transfer.copies.set(node, root);
  for (const component of node.components) transfer.component(component, root);
  for (const child of node.children) transfer.node(child, root);
  transfer.settle(() => null);
  prefabEditor.setField(root, '_name', name);
  const prefab = prefabEditor.finish();
  versions.set(blank.uuid, prefab);

  const instance = editor.instantiate(node.parent as SceneNode, blank.uuid, node.name);
  const id = document.kind === 'prefab' ? node.fileId : node.saved._id;
  // The node keeps its short id.
  if (id && editor.tree.identities.holdersOf(node.key) === 1)
    editor.draft.put((instance.owner as Instance).element, 'fileId', id);
  takePlace(editor, instance, node);
  const copies = zipped(node, instance);
  copyValues(editor, copies, itself);
  replaceOriginals(editor, copies, [node]);
  return { prefab, document: editor.finish() };
}

function requireExtractable(node: SceneNode): void {
  if (!node.parent) {
    throw new ModelError(
      'PREFAB_RULE',
      "A document's root cannot become an instance.",
      'Name a node below it.',
    );
  }
  if (!node.owner) return;
  const { root } = node.owner;
  throw new ModelError(
    'PREFAB_RULE',
    root === node
      ? `${node.path} is a prefab instance already.`
      : `${node.path} comes from the prefab of ${root.path}.`,
    `Unlink ${root.path} first, or make the prefab from a plain node that holds it.`,
  );
}

/** Turns an instance into plain nodes. The instances inside it stay linked, unless `recursive`. */
export function unlinkInstance(
  document: CocosDocument,
  rootKey: string,
  source: PrefabSource,
  recursive: boolean = false,
): CocosDocument {
  const editor = new DocumentEditor(document, pinned(source));
  let level = [(editor.tree.byKey(rootKey) as SceneNode).owner as Instance];
  while (level.length > 0) {
    const plain = unlinkTogether(editor, level);
    level = recursive ? plain.flatMap(outermostInstances) : [];
  }
  return editor.finish();
}

function outermostInstances(node: SceneNode): Instance[] {
  return node.owner ? [node.owner] : node.children.flatMap(outermostInstances);
}

/** Finding the references to an instance takes a pass over the document, so one pass serves them all. */
function unlinkTogether(editor: DocumentEditor, instances: Instance[]): SceneNode[] {
  const unseen = unseenRecords(editor.tree);
  const copies: Twins = new Map();
  const plain = instances.map((instance) => {
    if (unseen.some((record) => record.instance === instance || (record.into === instance && !record.target)))
      throw unseenContent(instance);
    const transfer = new Transfer(editor, editor.tree, 'move');
    const node = transfer.content(instance, instance.root.parent as SceneNode);
    takePlace(editor, node, instance.root);
    transfer.settle(itself, unseen);
    for (const pair of transfer.copies) copies.set(...pair);
    return node;
  });
  replaceOriginals(
    editor,
    copies,
    instances.map(({ root }) => root),
  );
  return plain;
}

/** Duplicates a node that a prefab supplies. The copy is mounted as the last child of the same parent. */
export function duplicateSupplied(editor: DocumentEditor, source: SceneNode): SceneNode {
  const unseen = source.subtree().find(({ instance }) => instance && instance.content !== 'expanded');
  if (unseen?.instance) throw unseenContent(unseen.instance);
  const transfer = new Transfer(editor, editor.tree, 'copy');
  const copy = transfer.node(source, source.parent as SceneNode);
  transfer.settle(itself);
  return copy;
}

/** By `targetKey`: the new address of each object, between two versions of a prefab that have one shape. */
export function changedAddresses(
  before: SceneTree,
  after: CocosDocument,
  prefabs: PrefabSource,
): Map<string, string[]> {
  const changed = new Map<string, string[]>();
  for (const [old, now] of zipped(before.root, new SceneTree(after, prefabs).root)) {
    const [from, to] = [targetKey(addressInPrefab(old)), addressInPrefab(now)];
    if (from !== targetKey(to)) changed.set(from, to);
  }
  return changed;
}
