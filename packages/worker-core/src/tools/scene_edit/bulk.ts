import { type ActionInput, Refusal } from '@cocos-mcp/contract';
import { isUnder } from '@cocos-mcp/project-model/assets';
import { isDocumentAsset } from '@cocos-mcp/project-model/kinds';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { scopeOf } from '../../assets/entries';
import { runWrite } from '../../pipeline/run-write';
import type { ActionContext, Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';
import { BulkPlan, type Matches } from '../../scene/bulk-plan';
import { type FoundNodes, findNodes } from '../../scene/find';

/** How deep its instances nest. A prefab is always less deep than a document that holds it. */
function nesting(node: SceneNode): number {
  return node.children.reduce((most, child) => Math.max(most, nesting(child)), 0) + (node.instance ? 1 : 0);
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
