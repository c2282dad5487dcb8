import { ASSETS_URL, bundlePlaceOf } from '@cocos-mcp/project-model/assets';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { blindSpotsOf, causesOf, requireNoBlindSpots } from '../../assets/blind-spots';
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
  const bundle = bundlePlaceOf(project.assets, assets[0] ? fileAssetOf(assets[0]).url : ASSETS_URL)?.bundle;
  return {
    total: users.length,
    users: entries,
    bundle,
    unreadable: shortList(causesOf(spots)),
    cursor,
  };
};
