// What the first frame of a document costs, and what weighs most in it.
import type { ActionOutput } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import {
  Batches,
  castsShadow,
  extraPasses,
  type Gap,
  loadedTextures,
  meshDraws,
  Solids,
} from '@cocos-mcp/project-model/drawing';
import { layOut } from '@cocos-mcp/project-model/layout';
import type { SceneNode, SceneTree } from '@cocos-mcp/project-model/tree';
import { gapTexts, grouped, sumOf } from '../lists';
import { shownNodes } from '../pictures/subject';

interface Cost {
  triangles: number;
  drawCalls: number;
}

const DEFAULT_LIMIT = 5;

function costOf(draws: Cost[]): Cost {
  return {
    triangles: sumOf(draws.map(({ triangles }) => triangles)),
    drawCalls: sumOf(draws.map(({ drawCalls }) => drawCalls)),
  };
}

export function costReport(
  project: Project,
  tree: SceneTree,
  shown: SceneNode,
  limit: number = DEFAULT_LIMIT,
): Omit<ActionOutput<'scene_query.stats'>, 'revision'> {
  const { width, height } = project.settings.designResolution();
  const layout = layOut(project, tree, [width, height], shown);
  const nodes = shownNodes({ layout, root: layout.nodes.find(({ source }) => source === shown) });
  const solids = new Solids(
    project,
    nodes.flatMap(({ source }) => source ?? []),
  );
  const draws = meshDraws(project, tree.root, layout, solids);
  const batches = new Batches(project, layout, nodes);
  const textures = loadedTextures(project, shown.subtree());

  // Paths are long, so lists of them are shorter.
  const examples = limit > DEFAULT_LIMIT ? limit : 2;
  const top = <Item>(items: Item[], weightOf: (item: Item) => number): Item[] =>
    items.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, limit);
  const drawsOf = new Map(grouped(draws, ({ solid }) => solid?.asset));
  const meshes = grouped(solids.all, ({ asset }) => asset).map(([asset, users]) => ({
    mesh: asset.url,
    each: Math.round(users[0].triangles),
    count: users.length,
    ...costOf(drawsOf.get(asset) ?? []),
    node: users[0].renderer.node.path,
  }));
  const materials = grouped(draws, ({ material }) => material?.asset).map(([{ url }, uses]) => ({
    material: url,
    drawCalls: costOf(uses).drawCalls,
    instanced: uses[0].material?.passes.some(({ defines }) => defines.USE_INSTANCING) || undefined,
  }));
  const used = new Set(
    solids.all.flatMap(({ parts }) => parts.map(({ material }) => material)).filter(({ asset }) => asset),
  );
  const sized = textures.flatMap(({ asset, size, bytes }) =>
    size && bytes ? { image: asset.url, size, bytes } : [],
  );
  const breaks = grouped(batches.all.filter(({ drawCalls }) => drawCalls > 0).slice(1), ({ cause }) => cause);
  const undrawn: Gap[] = [...solids.gaps, ...batches.gaps];
  const gaps = [
    ...undrawn,
    ...extraPasses(solids, layout),
    ...[...used].flatMap(({ isUnknown, asset }) =>
      isUnknown ? { what: 'passes of a material', where: asset?.url ?? '' } : [],
    ),
    ...textures.flatMap(({ asset, bytes }) => (bytes ? [] : { what: 'texture size', where: asset.url })),
  ];
  const { triangles, drawCalls } = costOf([...draws, ...batches.all]);
  const known = (total: number, isWhole: boolean): number | undefined =>
    total > 0 || isWhole ? total : undefined;
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  const purposes: [string, Cost[]][] = [
    ...grouped(draws, ({ purpose }) => purpose),
    ...grouped(batches.all, () => 'ui'),
  ];
  return {
    triangles: known(triangles, undrawn.length === 0),
    drawCalls: known(drawCalls, undrawn.length === 0),
    textureBytes: known(sumOf(sized.map(({ bytes }) => bytes)), sized.length === textures.length),
    unknown: some(gapTexts(gaps, examples)),
    frame: Object.fromEntries(purposes.map(([purpose, all]) => [purpose, costOf(all)])),
    totals: {
      meshes: solids.all.length,
      triangles: known(sumOf(solids.all.map((solid) => solid.triangles)), solids.gaps.length === 0),
      materials: used.size,
      shadowCasters: solids.all.filter(castsShadow).length,
      textures: textures.length,
    },
    heaviest: top(meshes, (mesh) => Math.max(mesh.triangles, mesh.each * mesh.count)),
    materials: some(top(materials, (material) => material.drawCalls)),
    textures: some(top(sized, ({ bytes }) => bytes)),
    batchBreaks: some(
      breaks.map(([cause, all]) => ({
        cause,
        count: all.length,
        nodes: [...new Set(all.map(({ node }) => node.path))].slice(0, examples),
      })),
    ),
  };
}
