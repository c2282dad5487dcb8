import { type Change, Refusal } from '@cocos-mcp/contract';
import { ModelError } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { changesText } from '../lists';
import { changesSince } from '../manifest/changes';
import type { ActionContext } from '../ports/context';
import type { DirtyPolicy } from '../ports/host';
import type { WriteOptions, WriteStep } from '../ports/write-step';
import { compareRevisions, dryRunRevisions } from './revisions';

async function preflightAll(steps: WriteStep[], policy: DirtyPolicy): Promise<string[]> {
  const warnings: string[] = [];
  for (const step of steps) if (!step.unchanged) warnings.push(...((await step.preflight?.(policy)) ?? []));
  return warnings;
}

/** Refuses a write that would lose work, and answers with what else it costs the person. */
export async function preflight(
  context: ActionContext,
  steps: WriteStep[],
  options: WriteOptions,
): Promise<string[]> {
  try {
    return await preflightAll(steps, options.dirtyPolicy ?? 'reject');
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'DOCUMENT_DIRTY') throw error;
    if (!options.dryRun) throw await withRevisionAdvice(context, steps, options, error);
    // A dry run saves nothing, so it is refused only where no policy would help.
    return [
      `${error.message} The real write needs them saved, or dirtyPolicy "save".`,
      ...(await preflightAll(steps, 'save')),
    ];
  }
}

/**
 * The person's edits have usually outdated the caller's revisions too. If nothing else has, the refusal lists the
 * edits and hands out the new revisions, so that the next call can succeed.
 */
async function withRevisionAdvice(
  context: ActionContext,
  steps: WriteStep[],
  options: WriteOptions,
  refusal: Refusal,
): Promise<Refusal> {
  const { project, host } = context;
  const fits = (saved: Map<string, string>): boolean => {
    try {
      const versions = steps.map(({ url, revision, unchanged }) => ({
        url,
        unchanged,
        revision: saved.get(url) ?? revision,
      }));
      compareRevisions(project, versions, options);
      return true;
    } catch {
      return false;
    }
  };
  const saved = new Map<string, string>();
  if (fits(saved)) return refusal;
  const edits: Change[] = [];
  for (const asset of await host.assets.loaded()) {
    if (!steps.some(({ url, revision }) => url === asset.url && revision !== undefined)) continue;
    try {
      const file = project.documents.saved(asset);
      edits.push(...changesSince(project, file, project.documents.tree(await host.show(asset))));
      saved.set(asset.url, revisionOf(file));
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
    }
  }
  const { code, message, next } = refusal;
  if (!fits(saved))
    return new Refusal(code, message, `Read it again, as the call lacks its current revision. Then: ${next}`);
  return new Refusal(
    code,
    `${message} They came after your read: ${changesText(edits)}.`,
    `${next} If the write still makes sense, pass expectedRevisions ${JSON.stringify(dryRunRevisions(steps))} either way.`,
  );
}
