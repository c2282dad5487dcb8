import { type Change, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import { losesAddresses, losesItems } from '@cocos-mcp/project-model/prefabs';
import { Silence } from '@cocos-mcp/project-model/rules';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { changesText } from '../lists';
import { type OpenDocument, openDocument } from '../lookup/documents';
import { changesSince, describeChanges } from '../manifest/changes';
import { ownChanges } from '../manifest/own-changes';
import type { ActionContext } from '../ports/context';
import type { DirtyPolicy, DocumentWrite, Preflight, Primitive, WriteReceipt } from '../ports/host';
import type { Effect, Observation, WriteStep } from '../ports/write-step';
import { editEffect } from './edit-effect';
import { orphansOfPrefab, orphanWarnings } from './orphans';
import { SceneEdit } from './scene-edit';
import { startWarnings } from './start-warnings';
import { uiWarnings } from './ui-warnings';
import { otherLinks, Verifier } from './verify';

interface StepOptions {
  /** Reported in place of the difference of the trees, once the document reads back as planned. */
  summary?: Change[];
  /** The project with the other documents of the same write. */
  planned?: Project;
}

/** Whether it can take something away from a prefab's instances. */
function takesAway(primitive: Primitive): boolean {
  if (primitive.op === 'set') return losesItems(primitive.previous, primitive.value);
  return ['remove', 'removeComponent', 'move'].includes(primitive.op);
}

/** Writes one scene or prefab: a planned edit, or a whole new version of its file. */
export class DocumentStep implements WriteStep {
  readonly url: string;
  readonly revision: string;
  readonly unchanged: boolean;
  readonly warnings: string[];
  readonly silenced: number;
  readonly effect: Effect | undefined;
  readonly after: CocosDocument;
  private readonly orphans: Change[];
  private readonly write: DocumentWrite;
  private readonly edit: SceneEdit | undefined;
  /** Whether every change in the document is known to come from this write. */
  private alone = false;

  constructor(
    private readonly context: ActionContext,
    { asset, tree: before }: OpenDocument,
    plan: SceneEdit | CocosDocument,
    private readonly options: StepOptions = {},
  ) {
    this.edit = plan instanceof SceneEdit ? plan : undefined;
    const after = plan instanceof SceneEdit ? plan.editor.finish() : plan;
    this.url = asset.url;
    this.revision = revisionOf(before);
    this.unchanged = after.text === before.document.text;
    const silence = new Silence(context.project.files);
    this.warnings = this.edit
      ? [...this.edit.warnings, ...startWarnings(this.edit), ...uiWarnings(this.edit, before, silence)]
      : [];
    this.silenced = silence.count;
    // No editor message sets an id.
    const primitives = this.edit?.editor.savedNewIds ? undefined : this.edit?.primitives;
    this.write = { asset, before, after, primitives };
    if (!this.unchanged && asset.origin !== 'project') {
      throw new Refusal('PATH_OUTSIDE_PROJECT', `${asset.url} is not under assets/, so it is read-only.`);
    }
    this.after = after;
    this.effect = editEffect(before.document, after, this.edit?.primitives);
    const mayOrphan =
      after.kind === 'prefab' && !this.unchanged && (this.edit?.primitives.some(takesAway) ?? true);
    this.orphans = mayOrphan ? orphansOfPrefab(context.project, asset, [before, after], options.planned) : [];
    this.warnings.push(...orphanWarnings(this.orphans));
  }

  planned(): Change[] {
    const { summary, planned = this.context.project } = this.options;
    return [...(summary ?? this.changesUpTo(planned.documents.tree(this.after))), ...this.orphans];
  }

  preflight(policy: DirtyPolicy): Preflight {
    return this.context.host.preflight(this.write, policy);
  }

  /** The editor has closed the document, and may have saved it first, so the write now replaces that file. */
  closed(): void {
    this.write.before = this.context.project.documents.saved(this.write.asset);
  }

  async execute(policy: DirtyPolicy): Promise<WriteReceipt> {
    // An earlier step may have changed a prefab that this document uses.
    const before = this.context.project.documents.tree(this.write.before.document);
    const receipt = await this.context.host.write({ ...this.write, before }, policy);
    this.alone = !receipt.editedMeanwhile;
    return receipt;
  }

  async observe(): Promise<Observation> {
    const { tree } = await openDocument(this.context, this.url);
    const notApplied = this.notApplied(tree);
    const summary = notApplied.length === 0 ? this.options.summary : undefined;
    const { changes, others } =
      summary || this.alone
        ? { changes: summary ?? this.changesUpTo(tree), others: [] }
        : ownChanges(
            this.changesUpTo(tree),
            this.changesUpTo(this.context.project.documents.tree(this.after)),
            notApplied,
          );
    const orphaned = this.orphans.length > 0 && losesAddresses(this.write.before, tree);
    return {
      changes: orphaned ? [...changes, ...this.orphans] : changes,
      notApplied,
      revisions: { [this.url]: revisionOf(tree) },
      warnings:
        others.length > 0
          ? [`Also changed during the call, and not asked for by it: ${changesText(others)}.`]
          : [],
    };
  }

  private changesUpTo(tree: SceneTree): Change[] {
    return changesSince(this.context.project, this.write.before, tree);
  }

  private notApplied(observed: SceneTree): Change[] {
    const { project } = this.context;
    const { before, after } = this.write;
    if (this.edit?.primitives.length) {
      return new Verifier(project, before, this.edit.tree, observed).notApplied(this.edit.primitives);
    }
    const planned = project.documents.tree(after);
    if (revisionOf(planned) === revisionOf(observed)) return [];
    const missing = [
      ...describeChanges(project, observed, planned),
      ...otherLinks(project, observed, planned),
    ];
    if (missing.length === 0 && revisionOf(observed) === this.revision) missing.push({ kind: 'written' });
    return missing.map((change) => ({ ...change, reason: 'it is not as planned' }));
  }
}
