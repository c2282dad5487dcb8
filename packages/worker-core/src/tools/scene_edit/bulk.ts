import { type ActionInput, Refusal, type SceneOp, toErrorBody } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { isUnder } from '@cocos-mcp/project-model/assets';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import { isDocumentAsset } from '@cocos-mcp/project-model/kinds';
import { pinned, twinOf } from '@cocos-mcp/project-model/prefabs';
import type { SceneNode, SceneObject, SceneTree } from '@cocos-mcp/project-model/tree';
import { scopeOf } from '../../assets/entries';
import { runWrite } from '../../pipeline/run-write';
import type { ActionContext, Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';
import { DocumentStep } from '../../scene/document-step';
import { type FoundNodes, findNodes } from '../../scene/find';
import { runOps } from '../../scene/run-ops';
import { SceneEdit } from '../../scene/scene-edit';

type Matches = FoundNodes['found'][number];

/** How deep its instances nest. A prefab is always less deep than a document that holds it. */
function nesting(node: SceneNode): number {
  return node.children.reduce((most, child) => Math.max(most, nesting(child)), 0) + (node.instance ? 1 : 0);
}

/** Plans the ops document by document, each against the prefabs as the earlier ones leave them. */
class BulkPlan {
  private readonly prefabs: CocosDocument[] = [];
  /** By prefab: its tree, and the nodes that the ops reached in it. */
  private readonly reached = new Map<string, { tree: SceneTree; nodes: Set<SceneObject | undefined> }>();
  private readonly project: Project;

  constructor(
    private readonly context: ActionContext,
    private readonly ops: SceneOp[],
  ) {
    this.project = context.project;
  }

  step(matches: Matches): DocumentStep {
    const { asset, tree, nodes } = matches;
    const planned = this.project.withDocuments(this.prefabs);
    const edit = new SceneEdit(this.project, tree.document, pinned(planned.documents.prefabs));
    for (const node of nodes) {
      const subject = edit.tree.byKey(node.key) as SceneNode | undefined;
      if (!subject || subject.removed) continue;
      // What the prefab got is inherited. Only a value that the instance overrides is left to set.
      const ops = this.isInherited(node) ? this.ops.filter(({ op }) => op === 'set') : this.ops;
      try {
        runOps(edit, ops, subject);
      } catch (error) {
        const { code, message, next } = toErrorBody(error);
        throw code === 'INTERNAL' ? error : new Refusal(code, `${asset.url}, ${node.path}: ${message}`, next);
      }
    }
    const step = new DocumentStep(this.context, matches, edit, { planned });
    if (!step.unchanged && tree.document.kind === 'prefab') this.prefabs.push(step.after);
    this.reached.set(asset.uuid, { tree, nodes: new Set(nodes) });
    return step;
  }

  /** Whether the ops ran on this node in a prefab that supplies it. */
  private isInherited(node: SceneNode): boolean {
    for (
      let root: SceneNode | undefined = node;
      node.owner && root?.owner === node.owner;
      root = root.parent
    ) {
      const prefab = this.reached.get(root.instance?.prefabUuid ?? '');
      if (prefab?.nodes.has(twinOf(node, root, prefab.tree.root))) return true;
    }
    return false;
  }
}

async function matchesOf(
  context: ActionContext,
  { find, under }: ActionInput<'scene_edit.bulk'>,
): Promise<FoundNodes> {
  if (Object.values(find).every((condition) => Object.keys(condition).length === 0))
    throw new Refusal('INVALID_ARGUMENT', 'find has no condition. To mean every node, give {"name":"*"}.');
  const scope = scopeOf(context.project, under);
  const asset = context.project.assets.byUrl(scope);
  const { found, unreadable } = await findNodes(
    context,
    find,
    asset && isDocumentAsset(asset) ? scope : undefined,
    scope,
  );
  const depths = new Map(found.map(({ tree }) => [tree, nesting(tree.root)]));
  const depthOf = ({ tree }: Matches): number => depths.get(tree) ?? 0;
  return {
    found: found.filter((each) => isUnder(each.asset.url, scope)).sort((a, b) => depthOf(a) - depthOf(b)),
    unreadable,
  };
}

export const bulk: Handler<'scene_edit.bulk'> = async (input, context) => {
  const { found, unreadable } = await matchesOf(context, input);
  const plan = new BulkPlan(context, input.ops);
  const steps: WriteStep[] = found.map((matches) => plan.step(matches)).filter(({ unchanged }) => !unchanged);
  const warnings = [...new Set(unreadable)].map((message) => `Not searched: ${message}`);
  if (found.length === 0) warnings.push('No node matches find.');
  return runWrite(context, { ...input, search: { warnings } }, steps);
};
