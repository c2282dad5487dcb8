import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { isUnder } from '@cocos-mcp/project-model/assets';
import { extensionOf } from '@cocos-mcp/project-model/kinds';
import {
  contentsOf,
  type Entry,
  entryAt,
  importedAsset,
  ownEntry,
  requireFreePlace,
  requireNoLinks,
} from './entries';
import { lookAt, type SeenEntry } from './look';

/** The checks that a copy and a move share. */
export function transfer(
  project: Project,
  reference: string,
  to: string,
): { source: SeenEntry; contents: Entry[]; folders: string[] } {
  const source = lookAt(project, ownEntry(project, reference));
  const folders = requireFreePlace(project, to);
  if (entryAt(project, `${to}.meta`)) {
    throw new Refusal(
      'ALREADY_EXISTS',
      `${to}.meta has outlived its file, and references may still need its uuid.`,
      'Choose another url. asset_edit import puts a file there under that uuid.',
    );
  }
  if (isUnder(to, source.url))
    throw new Refusal('INVALID_ARGUMENT', `${source.url} cannot go inside itself.`);
  if (!source.isFolder && extensionOf(to) !== extensionOf(source.url)) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${to} has another extension than ${source.url}.`,
      'Give the whole new url, with the same extension.',
    );
  }
  requireNoLinks(project, source);
  const contents = contentsOf(project, source);
  for (const entry of contents) importedAsset(project, entry);
  return { source, contents, folders };
}

/** The contents that are not at their new place, or have the wrong uuid there. */
export function strays(project: Project, contents: Entry[], to: string, keepsUuid: boolean): Entry[] {
  const from = contents[0]?.url ?? '';
  return contents.filter(({ url, asset }) => {
    const arrived = project.assets.byUrl(to + url.slice(from.length));
    return !arrived || (arrived.uuid === asset?.uuid) !== keepsUuid;
  });
}
