import { randomUUID } from 'node:crypto';
import { type Change, Refusal } from '@cocos-mcp/contract';
import {
  type Asset,
  CocosDocument,
  changedAddresses,
  documentsUsing,
  extractPrefab,
  metaText,
  newMeta,
  overridesOf,
  type Project,
  pinned,
  readdress,
  type SceneTree,
  unlinkInstance,
  unreadDocuments,
} from '@cocos-mcp/project-model';
import { requireNoBlindSpots } from '../assets/blind-spots';
import { createStep } from '../assets/content-steps';
import type { ActionContext, Handler } from '../context';
import { runWrite } from '../pipeline/run-write';
import type { WriteStep } from '../pipeline/write-step';
import { describeChanges, subjectOf } from '../scene/describe-changes';
import { DocumentStep } from '../scene/document-step';
import { findNode } from '../scene/locate';
import { type OpenDocument, openDocument } from '../scene/open-document';
import { newPrefabElements } from '../scene/templates/documents';
import { instanceOf, prefabUrl } from './list-overrides';

const FOLLOWED: Change = {
  kind: 'written',
  after: 'Its overrides and references follow the change in the prefab.',
};

/**
 * Linking or unlinking inside a prefab changes the addresses of its objects, so the documents that override or
 * refer to them are rewritten too. `start` has the new prefab, if there is one.
 */
async function followerSteps(
  context: ActionContext,
  { asset, tree }: OpenDocument,
  after: CocosDocument,
  start: Project = context.project,
): Promise<{ steps: WriteStep[]; planned: Project }> {
  if (after.kind !== 'prefab') return { steps: [], planned: start };
  const { project } = context;
  requireNoBlindSpots(unreadDocuments(project));
  const changed = changedAddresses(tree, after, pinned(start.documents.prefabs));
  const followers: [OpenDocument, CocosDocument][] = [];
  for (const user of documentsUsing(project, asset)) {
    const opened = await openDocument(context, user);
    const document = readdress(opened.tree, asset.uuid, changed);
    if (document !== opened.tree.document) followers.push([opened, document]);
  }
  const planned = start.withDocuments([after, ...followers.map(([, document]) => document)]);
  const steps = followers.map(
    ([opened, document]) => new DocumentStep(context, opened, document, { summary: [FOLLOWED], planned }),
  );
  return { steps, planned };
}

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
  const stale = overridesOf(tree).filter(
    ({ state, instance }) => state === 'stale' && unlinked.includes(instance),
  );
  if (stale.length > 0)
    step.warnings.push(`${stale.length} stale override(s) of ${node.path} go with the link.`);
  return runWrite(context, input, [step, ...followers]);
};
