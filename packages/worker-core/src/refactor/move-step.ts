import { dirname, join, posix } from 'node:path';
import type { Change } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { foldName, isUnder } from '@cocos-mcp/project-model/assets';
import { type Asset, holdsSavedData, isScene } from '@cocos-mcp/project-model/kinds';
import { bundlesAt, refuseBundleClash } from '../assets/bundles';
import { createdFolders } from '../assets/content-steps';
import { assetsOf, entryAt, ownEntry, permissionsFor, revisionOfEntry, revisionsAt } from '../assets/entries';
import { lookAt } from '../assets/look';
import { strays, transfer } from '../assets/transfer';
import { urlsOf } from '../lists';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';

export interface Move extends ReturnType<typeof transfer> {
  from: string;
  to: string;
  /** The urls that it goes to, in turn. */
  stops: string[];
  assets: Asset[];
  /** Where any url is afterwards. */
  placeOf(url: string): string;
}

/** Checks a move, and changes nothing. */
export function planMove(project: Project, reference: string, to: string): Move {
  const { url: from, isFolder } = ownEntry(project, reference);
  // Windows and macOS take the two names for one, so a change of case goes by way of a third.
  const changesCase =
    from !== to && posix.dirname(from) === posix.dirname(to) && foldName(from) === foldName(to);
  const stops = changesCase ? [`${to}-moving${isFolder ? '' : posix.extname(to)}`, to] : [to];
  const checked = transfer(project, from, stops[0] as string);
  for (const { name, before, taken } of bundlesAt(project, checked.contents, to))
    if (taken && name !== before) refuseBundleClash(name);
  const placeOf = (url: string): string => (isUnder(url, from) ? to + url.slice(from.length) : url);
  return { ...checked, from, to, stops, assets: assetsOf(checked.contents), placeOf };
}

/** The `rewrites`, then the move. They work on the files in their old places. */
export async function withMove(
  context: ActionContext,
  rewrites: WriteStep[],
  move: Move,
  warnings: string[],
): Promise<WriteStep[]> {
  const { project, host } = context;
  const { source, contents, folders, from, to, stops } = move;
  const target =
    stops.length > 1 ? join(dirname(source.path), posix.basename(to)) : project.assets.pathOf(to);
  const inside = rewrites.filter(({ url }) => isUnder(url, from));
  // The rules look at the project as it will be.
  for (const { effect } of inside)
    if (effect)
      effect.texts = effect.texts?.map(([path, text]) => [target + path.slice(source.path.length), text]);
  const moved = (url: string): Change => ({ kind: 'moved', before: url, after: move.placeOf(url) });
  const step: WriteStep = {
    url: from,
    seen: inside.length > 0 ? undefined : source.seen,
    revision: await revisionOfEntry(context, source),
    permissions: permissionsFor(urlsOf(contents)),
    warnings,
    effect: {
      moves: ['', '.meta'].map((end) => [source.path + end, target + end]),
      // Saved data goes by uuid, but for the names of scenes.
      urls: urlsOf(move.assets.filter(isScene)),
      tells: (problem) => warnings.length > 0 && !holdsSavedData(problem),
    },
    planned: () => [...folders.map((asset): Change => ({ kind: 'created', asset })), moved(from)],
    preflight: (policy) => host.assets.preflight('move', from, policy),
    async execute(policy) {
      for (const [index, stop] of stops.entries()) {
        const at = stops[index - 1] ?? from;
        project.refresh();
        const seen = (index === 0 && step.seen) || lookAt(project, ownEntry(project, at)).seen;
        await host.assets.move(at, stop, policy, seen);
      }
    },
    async observe() {
      const left = entryAt(project, from) ? [source] : strays(project, contents, to, true);
      return {
        changes: [...createdFolders(context, folders), ...(entryAt(project, to) ? [moved(from)] : [])],
        notApplied: left.map(({ url }) => ({
          ...moved(url),
          reason: 'it stayed, or did not arrive with its uuid',
        })),
        revisions: { ...(await revisionsAt(context, from)), ...(await revisionsAt(context, to)) },
      };
    },
  };
  return [...rewrites, step];
}
