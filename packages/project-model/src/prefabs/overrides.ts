import { type CocosDocument, indexOf, isNodeElement, listOf } from '../documents/document';
import { DocumentEditor } from '../edit/document-editor';
import type { Draft } from '../edit/draft';
import { ModelError } from '../errors';
import type { PrefabSource } from '../tree/expand';
import { shortId } from '../tree/hash';
import {
  type Instance,
  SceneComponent,
  type SceneNode,
  SceneObject,
  targetKey,
  type Value,
} from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { forEachReference, mapReferences } from '../tree/values';
import { fieldOf, type InstanceRecord, type RecordState, recordsOf } from './records';
import { copyValues, removeObject, replaceOriginals, setIfDifferent, Transfer } from './transfer';
import { addressInPrefab, pairUp, pinned, requirePrefab, type Twins } from './twins';

/** One way in which an instance differs from its prefab: a whole property, or one thing added or removed. */
export interface Override {
  /** Stays the same while the override exists. */
  id: string;
  kind: 'property' | 'child' | 'component' | 'removal';
  state: RecordState;
  instance: Instance;
  subject?: SceneObject;
  /** The saved fields of a property. */
  fields: string[];
  /** The node or component that was added, if it is in the tree. */
  added?: SceneObject;
  records: InstanceRecord[];
}

const ROTATION = ['_euler', '_lrot'];
const PLACEMENT = new Set(['_name', '_lpos', ...ROTATION]);
const STATES_BY_WEIGHT: RecordState[] = ['unseen', 'live', 'stale', 'inert'];

/** As in Creator, an instance's name, position and rotation are its own, and never applied or reverted. */
export function isPlacement(record: InstanceRecord): boolean {
  return (
    record.kind === 'property' && record.subject === record.instance?.root && PLACEMENT.has(fieldOf(record))
  );
}

export function overridesOf(tree: SceneTree, records: InstanceRecord[] = recordsOf(tree)): Override[] {
  const overrides = new Map<string, Override>();
  for (const record of records) {
    const { instance, subject, localID, element } = record;
    if (!instance || isPlacement(record)) continue;
    const kind = record.kind === 'reference' ? 'property' : record.kind;
    const field = fieldOf(record);
    const fields = kind !== 'property' ? [] : ROTATION.includes(field) ? ROTATION : [field];
    const mounted = kind === 'child' || kind === 'component';
    const added = mounted ? tree.builder.scope.objects[element] : undefined;
    const key = [instance.root.key, kind, ...localID, mounted ? (added?.key ?? element) : fields[0]].join(
      '|',
    );
    const id = shortId('o', key);
    const override = overrides.get(key) ?? {
      id,
      kind,
      state: record.state,
      instance,
      subject,
      fields,
      added,
      records: [],
    };
    overrides.set(key, override);
    override.records.push(record);
    if (STATES_BY_WEIGHT.indexOf(record.state) < STATES_BY_WEIGHT.indexOf(override.state))
      override.state = record.state;
  }
  return [...overrides.values()];
}

/** The document without these records of its tree. What is mounted must be in no tree. */
export function dropRecords(
  document: CocosDocument,
  records: InstanceRecord[],
  prefabs: PrefabSource,
): CocosDocument {
  if (records.length === 0) return document;
  const { draft, instances, top } = new DocumentEditor(document, prefabs);
  const dropped = new Set(records.map(({ element }) => element));
  for (const { kind, instance, element, list } of records) {
    if (instance && (kind === 'child' || kind === 'component')) {
      instances.unmount(instance, kind === 'child' ? 'mountedChildren' : 'mountedComponents', element);
      discardSubtree(draft, element);
    } else draft.unlink(...list, (index) => dropped.has(index));
  }
  if (records.some(({ kind }) => kind === 'child' || kind === 'component')) top.prune();
  return draft.finish();
}

function discardSubtree(draft: Draft, index: number | undefined): void {
  if (index === undefined || draft.isDiscarded(index)) return;
  draft.discard(index);
  const element = draft.elements[index] ?? {};
  if (!isNodeElement(element)) return;
  for (const link of [...listOf(element._children), ...listOf(element._components)])
    discardSubtree(draft, indexOf(link));
}

function withoutStored(document: CocosDocument, overrides: Override[], prefabs: PrefabSource): CocosDocument {
  return dropRecords(
    document,
    overrides.flatMap(({ added, records }) => (added ? [] : records)),
    prefabs,
  );
}

/** The overrides belong to a tree of `document`. */
export function revertOverrides(
  document: CocosDocument,
  overrides: Override[],
  prefabs: PrefabSource,
): CocosDocument {
  const editor = new DocumentEditor(withoutStored(document, overrides, prefabs), prefabs);
  for (const { added } of overrides) {
    const object = added && editor.tree.byKey(added.key);
    if (object && !object.removed) removeObject(editor, object);
  }
  return editor.finish();
}

interface Applied {
  prefab: CocosDocument;
  document: CocosDocument;
  /** Those that stay on the instance, as they refer to something that the prefab does not have. */
  kept: Override[];
}

/** Moves live overrides of one instance of `tree` into its prefab. The instance reads the same afterwards. */
export function applyOverrides(
  tree: SceneTree,
  instance: Instance,
  overrides: Override[],
  source: PrefabSource,
): Applied {
  const versions = new Map<string, CocosDocument>();
  const prefabs = pinned(source, versions);
  const prefabEditor = new DocumentEditor(requirePrefab(prefabs, instance), prefabs);
  const { added, kept } = editPrefab(prefabEditor, tree, instance, overrides);
  const prefab = prefabEditor.finish();
  const applied = overrides.filter((override) => !kept.includes(override));
  const document = withoutStored(tree.document, applied, prefabs);
  versions.set(instance.prefabUuid, prefab);

  // What was added is there twice now: mounted, and supplied by the prefab.
  const editor = new DocumentEditor(document, prefabs);
  const { targets } = (editor.tree.byKey(instance.root.key) as SceneNode).owner as Instance;
  const mounted = (original: SceneObject): SceneObject => editor.tree.byKey(original.key) as SceneObject;
  const copies: Twins = new Map();
  for (const [original, copy] of added) {
    const supplied = targets.get(targetKey(addressInPrefab(copy)));
    if (supplied) copies.set(mounted(original), supplied);
  }
  copyValues(editor, copies, (target) => target);
  replaceOriginals(
    editor,
    copies,
    applied.flatMap((override) => (override.added ? [mounted(override.added)] : [])),
  );
  return { prefab, document: editor.finish(), kept };
}

function editPrefab(
  editor: DocumentEditor,
  tree: SceneTree,
  instance: Instance,
  overrides: Override[],
): { added: Twins; kept: Override[] } {
  const twins = pairUp(instance.root, editor.tree.root);
  const transfer = new Transfer(editor, tree, 'move');
  for (const { kind, subject, added } of overrides) {
    if (kind === 'removal' && subject instanceof SceneComponent) {
      const twin = (twins.get(subject.node) as SceneNode).components.find(
        ({ saved }) => saved === subject.saved,
      );
      if (twin) editor.removeComponent(twin);
    }
    if (!added || !subject) continue;
    const host = twins.get(subject) as SceneNode;
    if (added instanceof SceneComponent) transfer.component(added, host);
    else transfer.node(requireNoCycle(added as SceneNode, instance), host);
  }
  transfer.settle((target) => twins.get(target) ?? null);

  const inPrefab = (target: SceneObject): Value =>
    target.removed ? null : (transfer.copies.get(target) ?? twins.get(target));
  const kept: Override[] = [];
  for (const override of overrides) {
    const { subject, fields } = override;
    const twin = subject && twins.get(subject);
    if (!subject || !twin || override.kind !== 'property') continue;
    let leaves = false;
    forEachReference(
      fields.map((field) => subject.fields[field]),
      (target) => {
        leaves ||= target instanceof SceneObject && inPrefab(target) === undefined;
      },
    );
    if (leaves) kept.push(override);
    else
      for (const field of fields)
        setIfDifferent(editor, twin, field, mapReferences(subject.fields[field], inPrefab));
  }
  return { added: transfer.copies, kept };
}

function requireNoCycle(added: SceneNode, { prefabUuid }: Instance): SceneNode {
  const inner = added.subtree().find(({ instance }) => instance?.prefabUuid === prefabUuid);
  if (!inner) return added;
  throw new ModelError(
    'PREFAB_RULE',
    `${inner.path} is an instance of the same prefab, and a prefab cannot contain itself.`,
    'Apply the other overrides by their ids, which its list of overrides gives.',
  );
}
