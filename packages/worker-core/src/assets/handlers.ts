import type { Handlers } from '../context';
import { diagnostics } from '../scripts/diagnostics';
import { projectInfo } from '../settings/project-info';
import { setSettings, showSettings } from '../settings/settings-actions';
import { configureAsset } from './configure';
import { createAsset, importAsset, writeAsset } from './content-actions';
import { deleteAssets } from './delete';
import { assetInfo, readAsset } from './describe-asset';
import { copyAsset, moveAsset } from './file-actions';
import { refreshAssets } from './refresh';
import { assetDependencies, assetUsers, findAssets, unusedAssets } from './search-assets';

export const assetHandlers: Handlers = {
  'asset_query.find': findAssets,
  'asset_query.info': assetInfo,
  'asset_query.read': readAsset,
  'asset_query.dependencies': assetDependencies,
  'asset_query.users': assetUsers,
  'asset_query.unused': unusedAssets,
  'asset_edit.create': createAsset,
  'asset_edit.write': writeAsset,
  'asset_edit.import': importAsset,
  'asset_edit.copy': copyAsset,
  'asset_edit.move': moveAsset,
  'asset_edit.delete': deleteAssets,
  'asset_edit.configure': configureAsset,
  'asset_edit.refresh': refreshAssets,
  'project_query.info': projectInfo,
  'project_query.settings': showSettings,
  'project_query.diagnostics': diagnostics,
  'project_edit.set_settings': setSettings,
};
