import type { Project } from '@cocos-mcp/project-model';
import { placeText } from '@cocos-mcp/project-model/compare';
import { type InstanceRecord, isPlacement, recordsOf } from '@cocos-mcp/project-model/prefabs';
import {
  forEachEvent,
  nodeOf,
  SceneNode,
  type SceneObject,
  type SceneTree,
} from '@cocos-mcp/project-model/tree';
import { subjectOf } from '../manifest/changes';
import { propertyName, recordPlace } from '../manifest/overrides';

const VERBS: Partial<Record<InstanceRecord['kind'], string>> = {
  child: ' (added)',
  component: ' (added)',
  removal: ' (removed)',
};

export type Impact = Record<'instances' | 'nested' | 'overrides' | 'references', string[]>;

/** `part` is the address of one node or component of the prefab; without it, the whole prefab counts. */
export function impactOn(
  project: Project,
  tree: SceneTree,
  prefabUuid: string,
  part: string | undefined,
): Impact {
  const roots = tree.root.subtree().filter(({ instance }) => instance?.prefabUuid === prefabUuid);
  const affected = new Set(
    roots.flatMap((root) => {
      const top = part === undefined ? root : root.instance?.targets.get(part);
      return top instanceof SceneNode ? top.objects() : (top ?? []);
    }),
  );
  const isAffected = (object: SceneObject | undefined): boolean =>
    object !== undefined && (affected.has(object) || affected.has(nodeOf(object)));
  const [overrides, references] = [new Set<string>(), new Set<string>()];
  for (const record of recordsOf(tree)) {
    const { kind, state, instance, subject, target, into } = record;
    if ((state !== 'live' && state !== 'unseen') || isPlacement(record)) continue;
    const unseen = state === 'unseen' && part === undefined;
    const text = (): string => placeText(recordPlace(project, tree, record)) + (VERBS[kind] ?? '');
    if (instance && (isAffected(subject) || (unseen && instance.prefabUuid === prefabUuid)))
      overrides.add(text());
    else if (isAffected(target) || (unseen && into?.prefabUuid === prefabUuid)) references.add(text());
  }
  for (const holder of tree.root.objects()) {
    if (affected.has(holder) || holder instanceof SceneNode) continue;
    forEachEvent(holder.fields, ({ target, _componentId: type }, [field = '']) => {
      const receiver = target instanceof SceneNode ? target.component(String(type)) : undefined;
      if (receiver?.owner && receiver.owner !== holder.owner && affected.has(receiver))
        references.add(
          placeText({ ...subjectOf(project, holder), property: propertyName(project, holder, field) }),
        );
    });
  }
  const paths = (written: boolean): string[] =>
    roots.filter(({ element }) => (element !== undefined) === written).map(({ path }) => path);
  return {
    instances: paths(true),
    nested: paths(false),
    overrides: [...overrides],
    references: [...references],
  };
}
