import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { isUnder } from '@cocos-mcp/project-model/assets';
import { isDocumentUrl } from '@cocos-mcp/project-model/kinds';
import type { BlindSpot } from '@cocos-mcp/project-model/references';
import { listText } from '../lists';

const MAX_NAMED = 10;

/** The files and folders that could not be read, and so may use anything, apart from those at or under `except`. */
export function blindSpotsOf({ references }: Project, except: readonly string[] = []): BlindSpot[] {
  return references.blindSpots().filter(({ url }) => !except.some((outer) => isUnder(url, outer)));
}

export function causesOf(spots: BlindSpot[]): string[] {
  return [...new Set(spots.map(({ error }) => error.message))];
}

/** For an answer or a write that is right only if nothing unread uses the asset. */
export function requireNoBlindSpots(spots: BlindSpot[], otherWayOut: string = ''): void {
  const [first] = spots;
  if (!first) return;
  throw new Refusal(
    first.error.code,
    `Nobody can tell what is in use while some of the project cannot be read: ${listText(causesOf(spots), MAX_NAMED, (cause) => cause.replace(/\.$/, ''))}.`,
    `Restore, rename or remove those files (git lfs pull fetches Git LFS files), then call again.${otherWayOut}`,
  );
}

/** Why a search of the project's own scenes and prefabs under a url passes some over. */
export function unsearched({ assets }: Project, scope: string): string[] {
  return assets.problems().flatMap(({ kind, url, message, linked }) => {
    if (linked || !isUnder(url, scope)) return [];
    if (kind === 'unreadable' || kind === 'symlink') return message;
    if (kind === 'duplicate_uuid' || kind === 'orphan_meta' || !isDocumentUrl(url)) return [];
    return kind === 'missing_meta' ? `${url} has no meta yet.` : message;
  });
}
