import type { ActionOutput } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { Cameras } from '@cocos-mcp/project-model/layout';
import { Silence, spaceProblems } from '@cocos-mcp/project-model/rules';
import { boxOfBodies, forwardOf, World } from '@cocos-mcp/project-model/space';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { roundedTriple } from '../../lists';
import { openDocumentOrModel } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';

type Entry = ActionOutput<'scene_query.space'>['nodes'][number];

const AIMED = ['cc.Camera', 'cc.DirectionalLight', 'cc.SpotLight'];

/** An instance below the root is one entry: a level holds many, and a character has many bones. */
function listedNodes(world: World, root: SceneNode): SceneNode[] {
  const isFolded = (node: SceneNode): boolean => {
    if (node.element !== undefined || node.component('cc.Camera')) return false;
    let above = node.parent;
    while (above && above !== root && !above.instance) above = above.parent;
    return node !== root && above !== root;
  };
  return world.nodesFrom(root).filter((node) => !node.isScene && !isFolded(node));
}

function entryOf(world: World, cameras: Cameras, node: SceneNode): Entry {
  const position = world.position(node);
  const { bodies, unknown } = world.drawnFrom(node);
  const isAimed = AIMED.some((type) => node.component(type));
  const isSeen =
    bodies.length > 0 ? bodies.some((body) => cameras.see(body)) : cameras.cover([position, position]);
  const canTell = cameras.all.length > 0 && (unknown.length === 0 || (bodies.length > 0 && isSeen));
  return {
    path: node.path,
    world: roundedTriple(position),
    forward: isAimed ? roundedTriple(forwardOf(world.matrix(node))) : undefined,
    bounds: unknown.length === 0 ? boxOfBodies(bodies)?.map(roundedTriple) : undefined,
    boundsUnknown: unknown.length > 0 || undefined,
    inView: canTell && !(isAimed && bodies.length === 0) ? isSeen : undefined,
  };
}

export const readSpace: Handler<'scene_query.space'> = async (input, context) => {
  const { project } = context;
  const { asset, tree } = await openDocumentOrModel(context, input.document);
  const root = input.root === undefined ? tree.root : findNode(tree, input.root);
  const [world, cameras] = [new World(project), new Cameras(project, tree)];
  const silence = new Silence(project.files);
  const problems = silence
    .filter(spaceProblems({ project, tree, root, world, cameras }), asset.url)
    .map(({ kind, object, message, count }) => () => ({
      kind,
      asset: asset.url,
      node: object.path,
      id: object.id,
      message,
      count: count > 1 ? count : undefined,
    }));
  const nodes = listedNodes(world, root).map((node) => () => entryOf(world, cameras, node));
  const revision = revisionOf(tree);
  const { entries, cursor } = pageOf([...problems, ...nodes], input.cursor, (render) => render(), revision);
  return {
    revision,
    problems: entries.filter((entry) => 'kind' in entry),
    silenced: silence.count || undefined,
    nodes: entries.filter((entry) => 'world' in entry),
    cursor,
  };
};
