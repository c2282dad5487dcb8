import { Refusal } from '@cocos-mcp/contract';
import { differences } from '@cocos-mcp/project-model/compare';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import type { DirtyPolicy, DocumentWrite, Primitive, WriteReceipt } from '@cocos-mcp/worker-core';
import { isTimeout, LAG, poll } from './channel';
import { isEditing, isPrefab } from './editor-view';
import { LiveTree } from './replay/live-tree';
import { Replay, type Send } from './replay/replay';
import { touchedBy } from './replay/route';
import type { Session } from './session';
import { hasUnplannedChange } from './unplanned';

/** One write to the active document through editor messages, as one undo step. */
export class LiveWrite {
  private readonly tree: LiveTree;

  constructor(
    private readonly session: Session,
    private readonly write: DocumentWrite,
    private readonly primitives: Primitive[],
  ) {
    this.tree = new LiveTree(session.channel, session.project.classes, write.asset);
  }

  /** False when a node that the write touches is not in the editor's hierarchy, as a hidden one is not. */
  async locate(): Promise<boolean> {
    await this.tree.readUntil(() => true);
    if (this.tree.root) this.tree.pair(this.write.before.root, this.tree.root);
    return this.existingNodes().every((node) => this.tree.nodeOf(node));
  }

  async run(policy: DirtyPolicy): Promise<WriteReceipt> {
    const { channel, baselines, project, place } = this.session;
    const uuids = this.existingNodes().flatMap((node) => this.tree.uuidOf(node) ?? []);
    const baseline = baselines.get(this.write.asset.uuid);
    let recording: string | undefined;
    const finish = async (): Promise<void> => {
      if (recording === undefined) return;
      // Ending it would mark the document that is in front now.
      if (!(await this.isInFront())) return channel.send('scene/cancel-recording', recording);
      await channel.send('scene/end-recording', recording);
    };
    let failure: unknown;
    let live: CocosDocument;
    let marked: boolean;
    try {
      // By default a recording ends with the next frame.
      recording = await channel.send('scene/begin-recording', uuids, { auto: false });
      if (baseline) baseline.unsavedWrite = true;
      this.session.view.forgetContent();
      await new Replay(this.send, this.tree, project.classes, place)
        .run(this.primitives)
        .catch((error: unknown) => {
          if (isTimeout(error)) throw error;
          failure = error;
        });
      await this.requireInFront();
      live = await this.settled();
      marked = await channel.ask('scene/query-dirty');
    } catch (error) {
      if (isTimeout(error)) channel.afterOutstanding(finish);
      else await finish();
      throw error;
    }
    await finish();
    const editedMeanwhile = await this.personEdited(live, marked);
    const receipt = { ...(await this.save(live, editedMeanwhile && policy === 'reject')), editedMeanwhile };
    if (failure === undefined) return receipt;
    if (receipt.saved) throw failure;
    return { ...receipt, warnings: [(failure as Error).message, ...(receipt.warnings ?? [])] };
  }

  /** Stops before a message would reach a document that the person has opened meanwhile. */
  private readonly send: Send = async (name, ...args) => {
    await this.requireInFront();
    return this.session.channel.send(name, ...args);
  };

  private async isInFront(): Promise<boolean> {
    const state = await this.session.view.state();
    return state.active === this.write.asset.uuid && isEditing(state);
  }

  private async requireInFront(): Promise<void> {
    if (await this.isInFront()) return;
    throw new Refusal(
      'WRITE_FAILED',
      `The person left ${this.write.asset.url} during the call.`,
      'Read it again.',
    );
  }

  /** The engine acts on an edit afterwards. The copy has settled when two reads agree. */
  private async settled(): Promise<CocosDocument> {
    const { view, project } = this.session;
    const read = (): Promise<CocosDocument> => view.readLive(this.write.asset);
    let latest = await read();
    await poll(async () => {
      const earlier = latest;
      latest = await read();
      return differences(project.documents.tree(latest), project.documents.tree(earlier)).length === 0;
    }, LAG);
    return latest;
  }

  /**
   * `marked` is Creator's mark before our undo step ended. Without it nobody else has edited, unless not even that
   * step leaves one, as is reported of prefabs. With it, our own messages may be the cause, so the content decides.
   */
  private async personEdited(live: CocosDocument, marked: boolean): Promise<boolean> {
    const { channel, project } = this.session;
    const { asset, before, after } = this.write;
    if (!marked && (!isPrefab(asset) || (await channel.ask('scene/query-dirty')))) return false;
    return hasUnplannedChange(project.documents.tree(live), before, project.documents.tree(after));
  }

  private async save(live: CocosDocument, personEdited: boolean): Promise<WriteReceipt> {
    const { asset } = this.write;
    const unsaved = (reason: string): WriteReceipt => ({ saved: false, warnings: [reason] });
    if (personEdited)
      return unsaved(
        `The person edited ${asset.url} during the call, so it was not saved. Ask them to save it.`,
      );
    await this.requireInFront();
    try {
      if (await this.session.documents.save(asset, live)) return { saved: true };
      return unsaved(`Creator did not save ${asset.url}. Call scene_control save.`);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'DISK_CHANGED') throw error;
      return unsaved(
        `${asset.url} changed on disk during the call, so it was not saved. Ask the person which version to keep.`,
      );
    }
  }

  /** The nodes that the write changes, with the parents of those that it moves, copies or deletes. */
  private existingNodes(): SceneNode[] {
    const nodes = new Set<SceneNode>();
    for (const primitive of this.primitives) {
      const touched = touchedBy(primitive).flatMap(
        ({ key }) => (this.write.before.byKey(key) as SceneNode | undefined) ?? [],
      );
      for (const node of touched) {
        nodes.add(node);
        const leavesParent = 'node' in primitive && primitive.op !== 'create';
        if (leavesParent && node.parent) nodes.add(node.parent);
      }
    }
    return [...nodes];
  }
}
