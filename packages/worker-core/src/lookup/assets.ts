import { nearestName, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { forEachReference, type SceneObject } from '@cocos-mcp/project-model/tree';

function fileName(url: string): string {
  return url.slice(url.lastIndexOf('/') + 1);
}

/** By url or uuid. A wrong url gets the nearest right one. */
export function findAsset(project: Project, reference: string): Asset {
  const asset = project.assets.find(reference);
  if (asset) return asset;
  if (project.assets.problems('missing_meta').some(({ url }) => url === reference))
    throw new Refusal('ASSET_NOT_FOUND', `${reference} has no meta yet.`, 'asset_edit refresh imports it.');
  const urls = project.assets.all().map(({ url }) => url);
  const name = nearestName(fileName(reference), new Set(urls.map(fileName)));
  const similar = urls.filter((url) => fileName(url) === name).slice(0, 3);
  throw new Refusal(
    'ASSET_NOT_FOUND',
    `There is no asset ${JSON.stringify(reference)}.${similar.length > 0 ? ` Did you mean ${similar.join(' or ')}?` : ''}`,
    'asset_query find',
  );
}

/** Whether one of the object's values is one of these assets. */
export function holdsAsset({ fields }: SceneObject, uuids: Set<string>): boolean {
  let found = false;
  forEachReference(fields, (target) => {
    found ||= typeof target === 'string' && uuids.has(target);
  });
  return found;
}
