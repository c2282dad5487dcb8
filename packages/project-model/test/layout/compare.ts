import type { NodeEngine, Untyped } from '@test/engine';
import type { Project } from '../../src/index';
import { layOut } from '../../src/layout';
import { boundsOf, type Pair } from '../../src/space';
import type { SceneNode } from '../../src/tree';

interface Comparison {
  compared: number;
  /** Nodes whose rectangle depends on text, which are not compared. */
  estimated: number;
  differences: string[];
}

function engineRect(cc: Untyped, node: Untyped): number[] {
  const { width, height, anchorX, anchorY } = node.getComponent(cc.UITransform);
  const corners = [0, 1, 2, 3].map((corner) => {
    const local = cc.v3(((corner & 1) - anchorX) * width, ((corner >> 1) - anchorY) * height, 0);
    const { x, y } = local.transformMat4(node.worldMatrix);
    return [x, y] as Pair;
  });
  return boundsOf(corners);
}

/** Starts a document in the real engine, and lists each rectangle of ours that is more than a pixel off. */
export async function compareWithEngine(
  engine: NodeEngine,
  project: Project,
  url: string,
  resolution: Pair,
): Promise<Comparison> {
  const asset = project.assets.find(url);
  if (!asset) throw new Error(`No ${url}`);
  const tree = project.documents.tree(project.documents.read(asset));
  const ours = new Map(layOut(project, tree, resolution).nodes.map((node) => [node.source, node]));
  // Layout shows a scene before any clip has played.
  engine.cc.Animation.prototype.start = () => {};
  engine.resize(...resolution);
  const { root } = await engine.run(url, 0);
  if (!tree.root.isScene) root.active = true;
  engine.step(8);
  const result: Comparison = { compared: 0, estimated: 0, differences: [] };
  const visit = (source: SceneNode, real: Untyped): void => {
    const node = ours.get(source);
    const where = `${url} ${resolution.join('x')} ${source.path}`;
    if (!source.isScene && Boolean(node) !== real.activeInHierarchy)
      result.differences.push(`${where}: active differs`);
    else if (node?.sizeEstimated || (node?.hasSize && node.placeEstimated)) result.estimated++;
    else if (node?.hasSize) {
      const [mine, theirs] = [node.worldRect(), engine.ask(engineRect, engine.cc, real)];
      result.compared++;
      if (!mine.every((value, index) => Math.abs(value - theirs[index]) <= 1)) {
        result.differences.push(`${where}: ${mine.map(Math.round)} for ${theirs.map(Math.round)}`);
      }
    }
    // The engine adds children of its own, such as a RichText's pieces.
    const unmatched = [...real.children];
    for (const child of source.children.filter(({ name }) => !name.startsWith('RICHTEXT_'))) {
      const index = unmatched.findIndex(({ name }) => name === child.name);
      if (index >= 0) visit(child, unmatched.splice(index, 1)[0]);
      else if (ours.get(child)?.hasSize) result.differences.push(`${where}: the engine has no ${child.name}`);
    }
  };
  visit(tree.root, root);
  return result;
}
