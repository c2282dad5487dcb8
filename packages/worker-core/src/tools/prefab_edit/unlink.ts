import { type Change, Refusal } from '@cocos-mcp/contract';
import { overridesOf, unlinkInstance } from '@cocos-mcp/project-model/prefabs';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { subjectOf } from '../../manifest/changes';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import { instanceOf, prefabUrl } from '../../prefabs/choose-overrides';
import { followerSteps } from '../../prefabs/followers';
import { DocumentStep } from '../../scene/document-step';

export const unlinkPrefab: Handler<'prefab_edit.unlink'> = async (input, context) => {
  const { project } = context;
  const opened = await openDocument(context, input.document);
  const { tree } = opened;
  const node = findNode(tree, input.node);
  const { root } = instanceOf(node);
  if (root !== node || !root.parent) {
    throw new Refusal(
      'PREFAB_RULE',
      `${node.path} is part of the instance ${root.path}, and only a whole instance can be unlinked.`,
      `Unlink ${root.path} first.`,
    );
  }
  const after = unlinkInstance(tree.document, node.key, project.documents.prefabs, input.recursive);
  const { steps: followers, planned } = await followerSteps(context, opened, after);
  const unlinked = (input.recursive ? node.subtree() : [node]).flatMap(({ instance }) => instance ?? []);
  const summary = unlinked.map(
    (instance): Change => ({
      kind: 'set',
      ...subjectOf(project, instance.root),
      ...(instance.root !== node && { id: undefined }),
      property: 'prefab',
      before: prefabUrl(project, instance),
      after: null,
    }),
  );
  const step = new DocumentStep(context, opened, after, { summary, planned });
  const isUnlinked = new Set(unlinked);
  const stale = overridesOf(tree).filter(
    ({ state, instance }) => state === 'stale' && isUnlinked.has(instance),
  );
  if (stale.length > 0)
    step.warnings.push(`${stale.length} stale override(s) of ${node.path} go with the link.`);
  return runWrite(context, input, [step, ...followers]);
};
