import { blindSpotsOf, causesOf, requireNoBlindSpots } from '../../assets/blind-spots';
import { bundlesLoading } from '../../assets/bundles';
import { locate } from '../../assets/entries';
import { assetsAt } from '../../assets/search';
import { nodeFinder, usersOf } from '../../assets/users';
import { shortList, urlsOf } from '../../lists';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';

export const assetUsers: Handler<'asset_query.users'> = async (input, context) => {
  const { project } = context;
  const assets = assetsAt(project, input.asset);
  const users = await usersOf(context, assets, input.deep);
  const spots = blindSpotsOf(project, urlsOf(assets));
  if (users.length === 0) requireNoBlindSpots(spots);
  const { entries, cursor } = pageOf(users, input.cursor, await nodeFinder(context, assets));
  return {
    total: users.length,
    users: entries,
    bundle: shortList(bundlesLoading(project, locate(project, input.asset).url))?.join(', '),
    unreadable: shortList(causesOf(spots)),
    cursor,
  };
};
