import { blindSpotsOf, requireNoBlindSpots } from '../../assets/blind-spots';
import { assetsUnder, unlistedNote } from '../../assets/search';
import { liveDependencies } from '../../assets/users';
import { urlsOf } from '../../lists';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';

export const unusedAssets: Handler<'asset_query.unused'> = async (input, context) => {
  const { project } = context;
  const scope = new Set(assetsUnder(project, input.folder));
  requireNoBlindSpots(blindSpotsOf(project));
  const unused = project.references
    .unused([...(await liveDependencies(context)).values()].flat())
    .filter((asset) => scope.has(asset));
  const bytes = unused.reduce((sum, { path = '' }) => sum + (project.files.info(path)?.size ?? 0), 0);
  const { entries, cursor } = pageOf(urlsOf(unused), input.cursor, (url) => url);
  return { total: unused.length, bytes, assets: entries, cursor, note: unlistedNote(project) };
};
