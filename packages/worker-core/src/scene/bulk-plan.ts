import { Refusal, type SceneOp, toErrorBody } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import { pinned, twinOf } from '@cocos-mcp/project-model/prefabs';
import type { SceneNode, SceneObject, SceneTree } from '@cocos-mcp/project-model/tree';
import type { ActionContext } from '../ports/context';
import { DocumentStep } from './document-step';
import type { FoundNodes } from './find';
import { runOps } from './run-ops';
import { SceneEdit } from './scene-edit';

export type Matches = FoundNodes['found'][number];

/** Plans the ops document by document, each against the prefabs as the earlier ones leave them. */
export class BulkPlan {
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
