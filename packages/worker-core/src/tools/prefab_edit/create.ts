import { randomUUID } from 'node:crypto';
import { type Change, Refusal } from '@cocos-mcp/contract';
import { metaText, newMeta } from '@cocos-mcp/project-model/assets';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { extractPrefab } from '@cocos-mcp/project-model/prefabs';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { createStep } from '../../assets/content-steps';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { describeChanges, subjectOf } from '../../manifest/changes';
import { runWrite } from '../../pipeline/run-write';
import type { ActionContext, Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';
import { followerSteps } from '../../prefabs/followers';
import { DocumentStep } from '../../scene/document-step';
import { newPrefabElements } from '../../scene/templates/documents';

/** Creator's importer may reformat a prefab, so what it reads as is compared and not its bytes. */
async function newPrefabStep(context: ActionContext, planned: SceneTree): Promise<WriteStep> {
  const { url, text } = planned.document;
  const step = await createStep(context, url, Buffer.from(text));
  return {
    ...step,
    async observe() {
      const observed = await step.observe();
      if (!context.project.assets.byUrl(url)) return observed;
      const differences = describeChanges(context.project, (await openDocument(context, url)).tree, planned);
      return {
        ...observed,
        notApplied: differences.map((change) => ({ ...change, reason: 'it is not as planned' })),
      };
    },
  };
}

/** The host picks the prefab's uuid, so the document that refers to it gets its final text only afterwards. */
function withFinalUuid(
  stepFor: (uuid: string) => DocumentStep,
  draftUuid: string,
  prefab: () => Asset | undefined,
): WriteStep {
  let step = stepFor(draftUuid);
  const { url, revision, warnings } = step;
  return {
    url,
    revision,
    warnings,
    planned: () => step.planned(),
    preflight: (policy) => step.preflight(policy),
    execute(policy) {
      step = stepFor((prefab() as Asset).uuid);
      return step.execute(policy);
    },
    observe: () => step.observe(),
  };
}

export const createPrefab: Handler<'prefab_edit.create'> = async (input, context) => {
  const { project } = context;
  const url = input.prefab;
  const path = project.assets.pathOf(url);
  const name = /([^/]+)\.prefab$/.exec(url)?.[1];
  if (!name) throw new Refusal('INVALID_ARGUMENT', `${url} should end in .prefab.`);
  const opened = await openDocument(context, input.document);
  const node = findNode(opened.tree, input.node);
  const uuid = randomUUID();
  const blank = new CocosDocument(url, JSON.stringify(newPrefabElements(name), null, 2));
  const { prefab, document } = extractPrefab(
    opened.tree.document,
    node.key,
    { uuid, document: blank },
    project.documents.prefabs,
  );
  const created = await newPrefabStep(context, project.documents.tree(prefab));
  const withPrefab = project.withFiles([
    [path, prefab.text],
    [`${path}.meta`, metaText(newMeta('prefab', name, uuid))],
  ]);
  const { steps: followers, planned } = await followerSteps(context, opened, document, withPrefab);
  const summary: Change[] = [
    { kind: 'set', ...subjectOf(project, node), property: 'prefab', before: null, after: url },
  ];
  const stepFor = (final: string): DocumentStep =>
    new DocumentStep(
      context,
      opened,
      new CocosDocument(document.url, document.text.replaceAll(uuid, final)),
      { summary, planned },
    );
  return runWrite(context, input, [
    created,
    withFinalUuid(stepFor, uuid, () => project.assets.byUrl(url)),
    ...followers,
  ]);
};
