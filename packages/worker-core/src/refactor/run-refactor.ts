import { Refusal, type WriteResult } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { type Asset, isDocumentUrl } from '@cocos-mcp/project-model/kinds';
import { entryAt } from '../assets/entries';
import { openDocument } from '../lookup/documents';
import { currentRevisions } from '../pipeline/revisions';
import { runWrite } from '../pipeline/run-write';
import type { ActionContext } from '../ports/context';
import type { Observation, WriteOptions, WriteStep } from '../ports/write-step';
import { DocumentStep } from '../scene/document-step';

/**
 * A write that needs the revision of `subject` alone. The files that follow it were read by this call, and each is
 * written only while it is still the same.
 */
export async function runRefactor(
  context: ActionContext,
  options: WriteOptions,
  subject: string,
  steps: WriteStep[],
  describe?: () => Partial<WriteResult>,
): Promise<WriteResult> {
  const followers = currentRevisions(steps.filter(({ url }) => url !== subject));
  const expectedRevisions = { ...followers, ...options.expectedRevisions };
  const result = await runWrite(context, { ...options, expectedRevisions }, steps, describe);
  // A file that was rewritten may have moved with its folder.
  for (const url in followers) if (!entryAt(context.project, url)) delete result.revisions[url];
  return result;
}

const NOTHING: Observation = { changes: [], notApplied: [], revisions: {} };

/**
 * While a script and its saved data disagree, Creator drops values from the documents that it holds. So those that
 * the steps change, or whose prefabs they change, are closed until the end.
 */
export async function whileClosed(
  context: ActionContext,
  url: string,
  steps: WriteStep[],
): Promise<WriteStep[]> {
  const { project, host } = context;
  const { editor } = host;
  const changed = steps.filter((step) => step instanceof DocumentStep);
  if (!editor || changed.length === 0) return steps;
  const isChanged = (asset: Asset | undefined): boolean => changed.some((step) => step.url === asset?.url);
  const isConcerned = (asset: Asset, path: Asset[] = []): boolean =>
    isChanged(asset) ||
    project.references
      .dependencies(asset)
      .assets.some(
        (used) =>
          isDocumentUrl(used.url) && !path.includes(used) && path.push(used) && isConcerned(used, path),
      );
  const held = (await editor.overview()).documents.flatMap(({ asset }) =>
    asset && isConcerned(asset) ? asset : [],
  );
  if (held.length === 0) return steps;
  const inFront = await host.assets.loaded();
  const silent = { url, planned: () => [], observe: async () => NOTHING };
  const close: WriteStep = {
    ...silent,
    preflight: (policy) => editor.preflightReload(held, policy),
    async execute(policy) {
      const open = changed.filter((step) => held.some((asset) => asset.url === step.url));
      for (const step of open) {
        if (revisionOf((await openDocument(context, step.url)).tree) !== step.revision)
          throw new Refusal('REVISION_CONFLICT', `${step.url} changed during the call.`, 'Call again.');
      }
      for (const asset of held) await editor.close(asset, policy);
      project.refresh();
      for (const step of open) step.closed();
    },
  };
  // The pipeline brings back what was in front.
  const reopenTabs: WriteStep = {
    ...silent,
    async execute(policy) {
      for (const asset of held)
        if (!inFront.some(({ uuid }) => uuid === asset.uuid)) await editor.open(asset, policy);
    },
  };
  return [close, ...steps, reopenTabs];
}
