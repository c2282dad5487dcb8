import type { Change } from '@cocos-mcp/contract';
import { holdsSavedData, isScene } from '@cocos-mcp/project-model/kinds';
import { bundlesAt, refuseBundleClash } from '../../assets/bundles';
import { createdFolders } from '../../assets/content-steps';
import { assetsOf, entryAt, permissionsFor, revisionOfEntry, revisionsAt } from '../../assets/entries';
import { moveEffects } from '../../assets/move-effects';
import { strays, transfer } from '../../assets/transfer';
import { urlsOf } from '../../lists';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';

export const moveAsset: Handler<'asset_edit.move'> = async (input, context) => {
  const { project, host } = context;
  const { to } = input;
  const { source, contents, folders } = transfer(project, input.asset, to);
  for (const { name, before, taken } of bundlesAt(project, contents, to))
    if (taken && name !== before) refuseBundleClash(name);
  const moved = (url: string): Change => ({
    kind: 'moved',
    before: url,
    after: to + url.slice(source.url.length),
  });
  const step: WriteStep = {
    url: source.url,
    seen: source.seen,
    revision: await revisionOfEntry(context, source),
    permissions: permissionsFor(urlsOf(contents)),
    warnings: moveEffects(project, contents, source.url, to),
    effect: {
      moves: ['', '.meta'].map((end) => [source.path + end, project.assets.pathOf(to) + end]),
      // Saved data goes by uuid, but for the names of scenes.
      urls: urlsOf(assetsOf(contents).filter(isScene)),
      tells: (problem) => !holdsSavedData(problem),
    },
    planned: () => [...folders.map((asset): Change => ({ kind: 'created', asset })), moved(source.url)],
    preflight: (policy) => host.assets.preflight('move', source.url, policy),
    execute: (policy) => host.assets.move(source.url, to, policy, source.seen),
    async observe() {
      const left = entryAt(project, source.url) ? [source] : strays(project, contents, to, true);
      return {
        changes: [...createdFolders(context, folders), ...(entryAt(project, to) ? [moved(source.url)] : [])],
        notApplied: left.map(({ url }) => ({
          ...moved(url),
          reason: 'it stayed, or did not arrive with its uuid',
        })),
        revisions: { ...(await revisionsAt(context, source.url)), ...(await revisionsAt(context, to)) },
      };
    },
  };
  return runWrite(context, input, [step]);
};
