import type { Change } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { openDocument } from '../lookup/documents';
import type { ActionContext } from '../ports/context';
import { requireEditor } from '../ports/host';
import type { Observation, WriteStep } from '../ports/write-step';

function reloaded({ url }: Asset): Change {
  return { kind: 'written', asset: url, after: "Creator's copy is loaded from the file again." };
}

/** Has the editor take in what changed under a url, the files of its `outdated` documents included. */
export function reloadStep(context: ActionContext, url: string, outdated: Asset[]): WriteStep {
  const editor = requireEditor(context.host);
  return {
    url,
    permissions: outdated.length > 0 ? ['scene'] : [],
    planned: () => outdated.map(reloaded),
    async preflight(policy) {
      await context.host.assets.preflight('refresh', url, policy);
      return editor.preflightReload(outdated, policy);
    },
    execute: (policy) => editor.reload(url, outdated, policy),
    async observe() {
      const left = new Set((await editor.outdated(url)).map(({ uuid }) => uuid));
      const found: Observation = { changes: [], notApplied: [], revisions: {} };
      for (const asset of outdated) {
        if (left.has(asset.uuid))
          found.notApplied.push({ ...reloaded(asset), reason: 'it is still the old one' });
        else found.changes.push(reloaded(asset));
        found.revisions[asset.url] = revisionOf((await openDocument(context, asset)).tree);
      }
      return found;
    },
  };
}
