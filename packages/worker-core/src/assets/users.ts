import { attempt, classIdOfUuid, ModelError, type Project } from '@cocos-mcp/project-model';
import { withSubAssets } from '@cocos-mcp/project-model/assets';
import { type Asset, isDocumentAsset } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf, savedLoads, scriptLoads } from '@cocos-mcp/project-model/references';
import { nodeOf, SceneNode, type SceneObject } from '@cocos-mcp/project-model/tree';
import { distinct, shortList } from '../lists';
import { holdsAsset } from '../lookup/assets';
import { liveProject } from '../lookup/live-project';
import type { ActionContext } from '../ports/context';

interface User {
  asset: string;
  nodes?: string[];
  /** For a string in a script. */
  line?: number;
  /** The string, or the saved value, that names it. */
  loads?: string;
}

const MAX_NODES = 5;

/** What each document that an editor holds refers to now, saved or not. */
export async function liveDependencies(
  context: ActionContext,
  shown?: Project,
): Promise<Map<string, Asset[]>> {
  const { references } = shown ?? (await liveProject(context));
  const loaded = await context.host.assets.loaded();
  return new Map(loaded.map((asset) => [asset.url, references.dependencies(asset).assets]));
}

/** Whatever outside these assets refers to one of them. */
export async function usersOf(
  context: ActionContext,
  assets: readonly Asset[],
  deep: boolean = false,
): Promise<User[]> {
  const { project } = context;
  const shown = await liveProject(context);
  const live = await liveDependencies(context, shown);
  const own = new Set(assets.map((asset) => fileAssetOf(asset).url));
  const urls = new Set<string>();
  const used = new Set(assets);
  for (const asset of used) {
    const uuids = new Set(withSubAssets(asset).map(({ uuid }) => uuid));
    const unsaved = [...live].flatMap(([url, needed]) =>
      needed.some(({ uuid }) => uuids.has(uuid)) ? url : [],
    );
    for (const url of [...project.references.usersOf(asset).map((source) => source.url), ...unsaved]) {
      if (own.has(url)) continue;
      urls.add(url);
      const user = deep ? project.assets.byUrl(url) : undefined;
      if (user) used.add(user);
    }
  }
  const files = [...new Set([...used].map(fileAssetOf))];
  const inScripts = scriptLoads(project, files).map(({ script, line, text, open }) => ({
    asset: script,
    line,
    loads: open ? `${text}…` : text,
  }));
  const saved = [...new Set([project, shown])]
    .flatMap((version) => savedLoads(version, files))
    .flatMap(({ file, text }) => (urls.has(file) ? [] : { asset: file, loads: text }));
  const byName = [...inScripts, ...saved].filter(({ asset }) => !own.has(asset));
  return [...[...urls].sort().map((asset) => ({ asset })), ...distinct(byName)];
}

export function describeUser({ asset, line, loads }: User): string {
  if (line !== undefined) return `${asset}:${line}`;
  return loads === undefined ? asset : `${asset} (as ${JSON.stringify(loads)})`;
}

/** Adds the paths of the nodes that hold the reference to a user that is a readable document. */
export async function nodeFinder(
  context: ActionContext,
  assets: readonly Asset[],
): Promise<(user: User) => User> {
  const project = await liveProject(context);
  const uuids = new Set(assets.flatMap(withSubAssets).map(({ uuid }) => uuid));
  const classIds = new Set(
    assets.filter(({ type }) => type === 'cc.Script').map(({ uuid }) => classIdOfUuid(uuid)),
  );
  const refers = (object: SceneObject): boolean =>
    classIds.has(object.type) ||
    (object instanceof SceneNode && uuids.has(object.instance?.prefabUuid ?? '')) ||
    holdsAsset(object, uuids);
  return (user) => {
    const asset = project.assets.byUrl(user.asset);
    if (!asset || asset.origin === 'linked' || !isDocumentAsset(asset)) return user;
    const tree = attempt(() => project.documents.saved(asset));
    if (tree instanceof ModelError) return user;
    const paths = [...new Set(tree.root.objects().filter(refers).map(nodeOf))].map(({ path }) => path);
    return paths.length > 0 ? { ...user, nodes: shortList(paths, MAX_NODES) } : user;
  };
}
