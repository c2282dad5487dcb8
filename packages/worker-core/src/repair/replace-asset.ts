import { Refusal } from '@cocos-mcp/contract';
import type { Json, Project } from '@cocos-mcp/project-model';
import { mainUuid, withSubAssets } from '@cocos-mcp/project-model/assets';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { type Asset, isFolder } from '@cocos-mcp/project-model/kinds';
import { type Correction, replaceAssets } from '@cocos-mcp/project-model/repair';
import { findAsset } from '../lookup/assets';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(@\w+)*$/;

/** The part of `to` that stands for a referenced uuid: the one with its sub-asset id, or the only one of its class. */
function counterpart(
  project: Project,
  to: Asset,
  uuid: string,
  expected: Json | undefined,
  declared?: string,
): Asset {
  const old = project.assets.byUuid(uuid);
  const type =
    typeof expected === 'string' && engineClass(expected) && expected !== 'cc.Asset' ? expected : old?.type;
  const fitting = withSubAssets(to).filter(
    (part) => type === undefined || project.classes.isA(part.type, type),
  );
  const subId = (id: string): string => id.slice(mainUuid(id).length);
  const sameId = fitting.find((part) => subId(part.uuid) === subId(uuid));
  const found =
    sameId ?? (fitting.length === 1 && (type !== undefined || to.parent) ? fitting[0] : undefined);
  if (found) return found;
  // A file has the class of what the field held, and the field may take more: any font, or any texture.
  if (fitting.length === 0 && declared !== type && declared !== 'cc.Asset' && engineClass(declared ?? ''))
    return counterpart(project, to, uuid, declared);
  const problem = fitting.length > 1 ? 'several parts that could' : 'nothing that can';
  throw new Refusal(
    'INVALID_VALUE',
    `${to.url} has ${problem} stand for ${old?.url ?? uuid}${type ? `, a ${type}` : ''}.`,
    'Name sub-assets in from and to; asset_query info lists them.',
  );
}

/** `from` may be the uuid of an asset that is gone. A file stands for its sub-assets too. */
export function assetReplacement(project: Project, from: string, to: string): Correction {
  const old = UUID.test(from) ? from : findAsset(project, from).uuid;
  const asset = findAsset(project, to);
  if (asset.type === 'cc.Script' || isFolder(asset)) {
    const next = asset.type === 'cc.Script' ? 'Use the fix "script".' : undefined;
    throw new Refusal('INVALID_VALUE', `${asset.url} is not an asset that a property can hold.`, next);
  }
  const prefabUuid = withSubAssets(asset).find(({ type }) => type === 'cc.Prefab')?.uuid;
  const prefab = prefabUuid === undefined ? 'missing' : project.documents.prefabs(prefabUuid);
  const rootFileId = typeof prefab === 'string' ? undefined : project.documents.tree(prefab).root.fileId;
  const replacement = (uuid: string, expected: Json | undefined, declared?: string): Asset | undefined => {
    if (uuid !== old && mainUuid(uuid) !== old) return undefined;
    const now = counterpart(project, asset, uuid, expected, declared);
    return now.uuid === uuid ? undefined : now;
  };
  return replaceAssets(project.classes, [old], replacement, rootFileId);
}
