import type { Project } from '@cocos-mcp/project-model';
import { builtinAssets, isUnder } from '@cocos-mcp/project-model/assets';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { shortList } from '../lists';
import { assetsOf, contentsOf, importedAsset, locate } from './entries';

const MAX_NOTES = 5;

export function assetsUnder(project: Project, folder: string | undefined): readonly Asset[] {
  if (folder === undefined) return project.assets.all();
  const url = folder.replace(/\/$/, '');
  const builtin = isUnder(url, 'db://internal') && builtinAssets().some((asset) => isUnder(asset.url, url));
  const isMount = project.assets.mounts().some((mount) => mount.url === url);
  const scope = builtin || isMount ? url : locate(project, folder).url;
  return (builtin ? builtinAssets() : project.assets.all()).filter(
    (asset) => asset.url !== scope && isUnder(asset.url, scope),
  );
}

export function unlistedNote({ assets }: Project): string | undefined {
  const waiting = assets.unimported().length;
  const notes = assets
    .problems('unreadable', 'unreadable_meta', 'meta_case', 'symlink')
    .filter(({ linked }) => !linked)
    .map(({ message }) => `Not listed: ${message}`);
  if (waiting > 0)
    notes.unshift(`Files with no meta are not listed (${waiting}): asset_edit refresh imports them.`);
  return shortList(notes, MAX_NOTES)?.join(' ');
}

/** An asset, or all that a folder holds. */
export function assetsAt(project: Project, reference: string): Asset[] {
  const found = locate(project, reference);
  if (!found.entry?.isFolder) return [importedAsset(project, found)];
  return assetsOf(contentsOf(project, found.entry));
}
