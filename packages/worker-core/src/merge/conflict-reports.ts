import type { MergeConflict } from '@cocos-mcp/contract';
import { attempt, classIdOfUuid, ModelError, memoized, type Project } from '@cocos-mcp/project-model';
import {
  type Choice,
  type Conflict,
  PLAIN,
  reportOf,
  type Side,
  type Wording,
} from '@cocos-mcp/project-model/compare';
import { propertiesOf } from '@cocos-mcp/project-model/components';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import { gitGrep } from '@cocos-mcp/project-model/files';
import { mapReferences, SceneComponent, type SceneObject } from '@cocos-mcp/project-model/tree';
import { listText } from '../lists';
import { shortClassName } from '../lookup/names';
import { subjectOf } from '../manifest/changes';
import { shortValue } from '../pipeline/write-reply';
import { ValuePrinter } from '../values/show-value';
import { type FileMerge, urlOfFile } from './file-merge';

const MAX_USERS = 10;

/** Names and values as every other reply has them, which needs the prefabs and the scripts. */
function wordingFor(project: Project, { url, versions }: FileMerge): Wording {
  const treeOf = memoized((side: Side) =>
    attempt(() => project.documents.tree(new CocosDocument(url, versions[side].toString()))),
  );
  const expanded = (object: SceneObject | undefined): SceneObject | undefined => {
    for (const side of object ? (['ours', 'theirs', 'base'] as const) : []) {
      const tree = treeOf(side);
      const found = tree instanceof ModelError ? undefined : tree.byKey(object?.key ?? '');
      if (found) return found;
    }
  };
  const propertyAt = (object: SceneObject | undefined, field: string = '') => {
    const [only, ...others] = object ? propertiesOf(project.classes, object).showing([field]) : [];
    return others.length === 0 ? only : undefined;
  };
  return {
    place(object, path) {
      const [found, plain] = [expanded(object), PLAIN.place(object, path)];
      if (!found && object instanceof SceneComponent)
        return { ...plain, component: shortClassName(project.classes, object.type) };
      if (!found) return plain;
      const { node, component } = subjectOf(project, found);
      const name = propertyAt(found, path[0])?.name;
      return { node, component, property: name ? [name, ...path.slice(1)].join('.') : plain.property };
    },
    value(saved, object, path = []) {
      const value = mapReferences(saved, (target) => expanded(target) ?? PLAIN.place(target, []).node);
      const [found, printer] = [expanded(object), new ValuePrinter(project)];
      const property = path.length === 1 ? propertyAt(found, path[0]) : undefined;
      const isWhole = property && (property.type.array ?? false) === Array.isArray(value);
      if (!isWhole || value === undefined) return value === undefined ? value : printer.value(value);
      return printer.value(property.read({ ...found?.fields, [path[0] as string]: value }), property.type);
    },
  };
}

/** The files that name a uuid. Both sides' files are in the folder by now, and some may have markers. */
export function usersOfUuid(project: Project, uuid: string, meta: string): string[] {
  return gitGrep(project.root, [uuid, classIdOfUuid(uuid)])
    .map(urlOfFile)
    .filter((url) => url !== meta && `${url}.meta` !== meta);
}

export function conflictReporter(project: Project, merge: FileMerge): (conflict: Conflict) => MergeConflict {
  const wording = wordingFor(project, merge);
  return (conflict) => {
    const { id, kind, base, ours, theirs, ...place } = reportOf(conflict, wording);
    const users = (side: Choice): string =>
      listText(usersOfUuid(project, String(conflict.values[side]), merge.url), MAX_USERS) || 'nothing';
    return {
      id,
      kind,
      asset: merge.url,
      ...place,
      base: shortValue(base),
      ours: shortValue(ours),
      theirs: shortValue(theirs),
      ...(kind === 'uuid' && {
        message: `Ours: used by ${users('ours')}. Theirs: used by ${users('theirs')}.`,
      }),
    };
  };
}
