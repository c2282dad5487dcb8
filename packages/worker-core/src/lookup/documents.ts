import { quote, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import {
  type Asset,
  extensionOf,
  isDocumentAsset,
  isModel,
  modelPrefab,
} from '@cocos-mcp/project-model/kinds';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { listText } from '../lists';
import type { ActionContext } from '../ports/context';
import { findAsset } from './assets';

export interface OpenDocument {
  asset: Asset;
  /** Shared with other calls, so never edited. */
  tree: SceneTree;
}

export function findDocument(project: Project, reference: string | Asset): Asset {
  const asset = typeof reference === 'string' ? findAsset(project, reference) : reference;
  if (isDocumentAsset(asset)) return asset;
  throw new Refusal('INVALID_ARGUMENT', `${asset.url} is a ${asset.type}, not a scene or prefab file.`);
}

/** A scene or prefab as the host shows it now. */
export async function openDocument(
  { project, host }: ActionContext,
  reference: string | Asset,
): Promise<OpenDocument> {
  const asset = findDocument(project, reference);
  return { asset, tree: project.documents.tree(await host.show(asset)) };
}

/** For a read, which may also look into a model's prefab. */
export async function openDocumentOrModel(context: ActionContext, reference: string): Promise<OpenDocument> {
  const { models, documents } = context.project;
  const named = findAsset(context.project, reference);
  const isPrefab = ({ importer }: Asset): boolean => importer === modelPrefab.importer;
  if (!isModel(named) && !isPrefab(named)) return openDocument(context, named);
  const asset = named.subAssets.find(isPrefab) ?? named;
  const prefab = models.prefab(asset);
  if (prefab) return { asset, tree: documents.tree(prefab) };
  throw new Refusal('UNREADABLE_FILE', String(models.read(asset)));
}

/** By url or uuid, or by name as a game loads it. */
export function findScene(project: Project, reference: string | undefined): Asset | undefined {
  if (reference === undefined) return undefined;
  const ending = `/${reference.replace(/(\.scene)?$/, '.scene')}`;
  const named = project.assets.all().filter(({ url }) => url.endsWith(ending));
  if (named.length > 1)
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${quote(reference)} could be ${listText(named, 5, ({ url }) => url)}.`,
    );
  const asset = findDocument(project, named[0] ?? reference);
  if (extensionOf(asset.url) === '.prefab')
    throw new Refusal('INVALID_ARGUMENT', `${asset.url} is a prefab, not a scene.`);
  return asset;
}
