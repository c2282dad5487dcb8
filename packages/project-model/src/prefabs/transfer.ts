import { sameValue } from '../compare/values';
import { type CocosDocument, indexOf, linkTo } from '../documents/document';
import { forEachLink } from '../documents/element-order';
import type { DocumentEditor } from '../edit/document-editor';
import { addTargetInfo } from '../edit/instance-records';
import type { JsonObject } from '../json';
import { memoized } from '../maps';
import { type Instance, SceneComponent, SceneNode, type SceneObject, type Value } from '../tree/objects';
import { SceneTree } from '../tree/scene-tree';
import { mapReferences } from '../tree/values';
import { newObjectId } from '../uuid';
import { ElementImporter, type IdPolicy, NEW_IDS } from './import-elements';
import { type InstanceRecord, unseenRecords } from './records';
import { pairUp, pinned, requirePrefab, type Twins, twinOf, unseenContent, zipped } from './twins';

/** An object in the tree of the document whose file holds it. */
interface Written<Kind extends SceneObject> {
  tree: SceneTree;
  object: Kind;
}

/**
 * Writes nodes and components of a tree into a document being edited, so that they read the same there.
 * What a prefab supplied becomes plain; instances stay linked, with the overrides that make them the same.
 */
export class Transfer {
  /** By object of the source tree. */
  readonly copies: Twins = new Map();
  private readonly imported = new Map<SceneTree, Twins>();
  private readonly importsOf = memoized((): Twins => new Map(), this.imported);
  private readonly treeOf = memoized((prefab: CocosDocument) => new SceneTree(prefab, this.editor.prefabs));
  private readonly prefabs = pinned((uuid) => this.editor.prefabs(uuid));
  private readonly keptIds: IdPolicy;

  /** In a `move` the originals will go, so the copies may have their ids. */
  constructor(
    private readonly editor: DocumentEditor,
    private readonly source: SceneTree,
    mode: 'copy' | 'move',
  ) {
    this.keptIds = mode === 'copy' ? NEW_IDS : keptIds(editor, source);
  }

  /** As the parent's last child. */
  node(source: SceneNode, parent: SceneNode): SceneNode {
    return this.subtree(source, this.written(this.source, source), parent);
  }

  /** The content of an instance, with a plain node for its root. */
  content(instance: Instance, parent: SceneNode): SceneNode {
    const tree = this.prefabTree(instance);
    return this.subtree(instance.root, { tree, object: tree.root }, parent, instance.fileId || undefined);
  }

  component(source: SceneComponent, node: SceneNode): void {
    const written = this.written(this.source, source);
    const copy = this.editor.adoptComponent(this.importElements(written), node);
    this.importsOf(written.tree).set(written.object, copy);
    this.copies.set(source, copy);
  }

  /**
   * Gives the copies their values. A reference to something that was not copied goes to `outside`.
   * `unseen` saves listing the source tree's unseen records again.
   */
  settle(outside: (target: SceneObject) => Value, unseen?: InstanceRecord[]): void {
    for (const [tree, imports] of this.imported) {
      const records = (tree === this.source && unseen) || unseenRecords(tree);
      for (const record of records) this.carryUnseen(tree, record, imports);
    }
    copyValues(this.editor, this.copies, outside);
  }

  private subtree(source: SceneNode, written: Written<SceneNode>, parent: SceneNode, id?: string): SceneNode {
    const { editor } = this;
    const copy = editor.adopt(this.importElements(written, id), parent);
    for (const node of copy.subtree())
      if (node.owner?.root === node) editor.top.listInstance(node.element as number);
    const made = zipped(written.object, copy);
    const twins = pairUp(source, written.object);
    const kept = new Set(twins.values());
    for (const [original, object] of made) {
      if (kept.has(original)) this.importsOf(written.tree).set(original, object);
      else editor.removeComponent(object as SceneComponent);
    }
    for (const [object, twin] of twins) this.copies.set(object, made.get(twin) as SceneObject);
    for (const node of twins.keys()) {
      if (!(node instanceof SceneNode)) continue;
      const host = this.copies.get(node) as SceneNode;
      for (const component of node.components) if (!twins.has(component)) this.component(component, host);
      for (const child of node.children) if (!twins.has(child)) this.node(child, host);
    }
    return copy;
  }

  private importElements({ tree, object }: Written<SceneObject>, id?: string): number {
    const ids = tree === this.source ? this.keptIds : NEW_IDS;
    return new ElementImporter(this.editor.draft, tree, object, ids).run(id);
  }

  private written<Kind extends SceneObject>(tree: SceneTree, object: Kind): Written<Kind> {
    if (object.element !== undefined) return { tree, object };
    const owner = object.owner as Instance;
    const prefab = this.prefabTree(owner);
    return this.written(prefab, twinOf(object, owner.root, prefab.root) as Kind);
  }

  private prefabTree(instance: Instance): SceneTree {
    return this.treeOf(requirePrefab(this.prefabs, instance));
  }

  /** A reference into content that cannot be read can only be copied whole, with both its ends. */
  private carryUnseen(tree: SceneTree, record: InstanceRecord, imports: Twins): void {
    const { scope } = tree.builder;
    const saved = scope.list.elements[record.element] as JsonObject;
    if (record.kind !== 'reference') {
      const instance = record.instance as Instance;
      if (imports.has(instance.root) && !isSelfContained(tree, instance, record))
        throw unseenContent(instance);
      return;
    }
    const [source, target] = [saved.source, saved.target].map((end) => {
      const object = scope.objects[indexOf(end) ?? -1];
      return object && imports.get(object)?.element;
    });
    if (source === undefined && target === undefined) return;
    if (source === undefined || target === undefined)
      throw unseenContent((record.subject ? record.into : record.instance) as Instance);
    const { draft, top } = this.editor;
    const copy = draft.add({
      ...saved,
      source: linkTo(source),
      sourceInfo: saved.sourceInfo ? addTargetInfo(draft, record.localID) : null,
      target: linkTo(target),
      targetInfo: addTargetInfo(draft, scope.list.localID(saved.targetInfo)),
    });
    top.addTargetOverride(copy);
  }
}

/** Whether no link ties a record that the tree cannot show to anything outside its instance. */
function isSelfContained(tree: SceneTree, instance: Instance, record: InstanceRecord): boolean {
  const { list, objects } = tree.builder.scope;
  const own = new Set(instance.root.objects());
  const reached = new Set([record.element]);
  let contained = true;
  for (const index of reached) {
    const element = list.elements[index];
    const namesRoot = /^cc\.Prefab(Info|Instance)$/.test(String(element?.__type__));
    forEachLink(element, (linked) => {
      const object = objects[linked];
      if (object) contained &&= own.has(object) || namesRoot;
      else if (linked !== 0) reached.add(linked);
    });
  }
  if (record.kind === 'property' || record.kind === 'removal') return contained;
  list.elements.forEach((element, index) => {
    if (reached.has(index) || index === record.list[0] || element.__type__ === 'cc.PrefabInfo') return;
    forEachLink(element, (linked) => {
      contained &&= !reached.has(linked) || !('_objFlags' in (list.elements[linked] ?? {}));
    });
  });
  return contained;
}

/** Other files address a prefab's objects by fileId, so one is kept wherever it is free. */
function keptIds(editor: DocumentEditor, source: SceneTree): IdPolicy {
  if (source === editor.tree) return (saved) => saved ?? newObjectId();
  if (source.document.kind === 'scene') return NEW_IDS;
  const taken = new Set(
    editor.tree.root.objects().flatMap((object) => [object.fileId, object.owner?.fileId]),
  );
  return (saved) => {
    const id = saved === undefined || taken.has(saved) ? newObjectId() : saved;
    taken.add(id);
    return id;
  };
}

/** Sets a field unless it already reads so: setting null again would clear a reference into a model. */
export function setIfDifferent(
  editor: DocumentEditor,
  holder: SceneObject,
  field: string,
  value: Value,
): void {
  const previous = holder.fields[field];
  const isNew = previous === undefined && value !== undefined;
  if (isNew || !sameValue(value, previous)) editor.setField(holder, field, value);
}

/** Makes each copy read as its original does, with references between originals leading to the copies. */
export function copyValues(
  editor: DocumentEditor,
  copies: Twins,
  outside: (target: SceneObject) => Value,
): void {
  const translate = (target: SceneObject): Value =>
    target.removed ? null : (copies.get(target) ?? outside(target));
  for (const [original, copy] of copies) {
    for (const [field, value] of Object.entries(original.fields))
      setIfDifferent(editor, copy, field, mapReferences(value, translate));
  }
}

/** Points every reference to an original at its copy, and then removes the originals at `tops`. */
export function replaceOriginals(editor: DocumentEditor, copies: Twins, tops: SceneObject[]): void {
  for (const holder of editor.tree.root.objects()) {
    if (copies.has(holder)) continue;
    for (const [field, previous] of Object.entries(holder.fields)) {
      const value = mapReferences(previous, (target) => copies.get(target) ?? target);
      if (value !== previous) editor.setField(holder, field, value);
    }
  }
  for (const top of tops) removeObject(editor, top);
}

export function removeObject(editor: DocumentEditor, object: SceneObject): void {
  if (object instanceof SceneComponent) editor.removeComponent(object);
  else editor.remove(object as SceneNode);
}
