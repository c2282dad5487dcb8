import type { Project } from '@cocos-mcp/project-model';
import { type Asset, isModel } from '@cocos-mcp/project-model/kinds';
import { roundedTriple } from '../lists';
import { clipValues } from './model-clips';

/** What `info` adds for a model, and for its meshes. */
export function modelDetails({ models }: Project, asset: Asset): object {
  if (asset.type === 'cc.Mesh') return { bounds: models.meshBox(asset.uuid)?.map(roundedTriple) };
  if (!isModel(asset) || asset.path === undefined) return {};
  const read = models.read(asset);
  const listed = clipValues(asset).slice(0, 40);
  const clips = listed.length > 0 ? Object.fromEntries(listed) : undefined;
  if (typeof read === 'string') {
    const prefab = asset.subAssets.find(({ type }) => type === 'cc.Prefab');
    return prefab && models.prefab(prefab) ? { clips } : { clips, contentUnknown: read };
  }
  const { meshes, skins, animations } = read.model;
  const bones = new Set(skins.flatMap(({ joints }) => joints)).size;
  const takes = animations
    .slice(0, 40)
    .map(({ name, duration }, place) => [name ?? place, Number(duration.toFixed(3))]);
  return {
    nodes: read.hierarchy.nodes.size,
    triangles: meshes.reduce((sum, { triangles }) => sum + triangles, 0),
    bones: bones || undefined,
    seconds: takes.length > 0 ? Object.fromEntries(takes) : undefined,
    clips,
  };
}
