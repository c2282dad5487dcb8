import { engineClass } from '../classes/engine';
import type { ClassInfo } from '../classes/types';
import { linkTo } from '../documents/document';
import type { JsonObject } from '../json';
import { newObjectId } from '../uuid';
import type { Draft } from './draft';
import { saveValue } from './save-value';
import { newPrefabInfo } from './top-info';

function defaultsOf(draft: Draft, info: ClassInfo): JsonObject {
  const element: JsonObject = { __type__: info.id };
  for (const [name, field] of Object.entries(info.fields)) {
    if (field.default === undefined) continue;
    element[name] = saveValue(draft, field.default);
    if (field.formerlySerializedAs) element[field.formerlySerializedAs] = element[name];
  }
  return element;
}

/** A scene identifies its objects by `_id`, a prefab by fileId. */
export function addNodeElement(draft: Draft, name: string): number {
  const { kind, rootIndex } = draft.original;
  return draft.add({
    ...defaultsOf(draft, engineClass('cc.Node') as ClassInfo),
    _name: name,
    _prefab: kind === 'prefab' ? draft.addLinked(newPrefabInfo(rootIndex)) : null,
    _id: kind === 'prefab' ? '' : newObjectId(),
  });
}

export function addComponentElement(draft: Draft, info: ClassInfo): number {
  const inPrefab = draft.original.kind === 'prefab';
  return draft.add({
    ...defaultsOf(draft, engineClass('cc.Component') as ClassInfo),
    ...defaultsOf(draft, info),
    __prefab: inPrefab ? draft.addLinked({ __type__: 'cc.CompPrefabInfo', fileId: newObjectId() }) : null,
    _id: inPrefab ? '' : newObjectId(),
  });
}

/** The stub of an instance, with no overrides yet. */
export function addStubElement(draft: Draft, prefabUuid: string, rootFileId: string): number {
  const { kind, rootIndex } = draft.original;
  const stub = draft.add({
    __type__: 'cc.Node',
    _objFlags: 0,
    _parent: null,
    _prefab: null,
    __editorExtras__: {},
  });
  draft.edit(stub)._prefab = draft.addLinked({
    __type__: 'cc.PrefabInfo',
    root: linkTo(stub),
    asset: { __uuid__: prefabUuid, __expectedType__: 'cc.Prefab' },
    fileId: rootFileId,
    instance: draft.addLinked({
      __type__: 'cc.PrefabInstance',
      fileId: newObjectId(),
      prefabRootNode: kind === 'prefab' ? linkTo(rootIndex) : null,
      mountedChildren: [],
      mountedComponents: [],
      propertyOverrides: [],
      removedComponents: [],
    }),
    targetOverrides: null,
    nestedPrefabInstanceRoots: null,
  });
  return stub;
}
