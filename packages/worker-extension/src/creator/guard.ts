import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { DirtyPolicy } from '@cocos-mcp/worker-core';
import type { Baselines } from './baselines';
import type { Channel } from './channel';
import { type EditorView, type Held, isEditing, isPrefab } from './editor-view';

/** `edit` saves the live copy; `leave` may drop it from memory, or refresh it. */
export type Intent = 'edit' | 'leave';

export interface Condition {
  /** Absent for an untitled scene. */
  asset?: Asset;
  /** Creator's own mark, which raises a dialog when the document closes. */
  marked: boolean;
  /** There is work that is not on disk. */
  unsaved: boolean;
  diskChanged: boolean;
}

export function diskChanged({ url }: Asset, unsaved: boolean): Refusal {
  return new Refusal(
    'DISK_CHANGED',
    `${url} has changed on disk since Creator loaded it${unsaved ? ', and has unsaved edits in Creator too' : ''}.`,
    unsaved
      ? 'Ask the person which version to keep.'
      : `scene_control {"action":"open","document":"${url}"} loads the file; then read it again.`,
  );
}

/** Decides whether a call may touch a loaded document. Changes nothing. */
export class Guard {
  constructor(
    private readonly project: Project,
    private readonly channel: Channel,
    private readonly view: EditorView,
    private readonly baselines: Baselines,
  ) {}

  async requireEditing(): Promise<void> {
    const state = await this.view.state();
    if (isEditing(state)) return;
    throw new Refusal(
      'EDITOR_BUSY',
      `Creator is in ${state.mode} mode, where an edit would not reach the document.`,
      `Ask the person to leave ${state.mode} mode.`,
    );
  }

  requireReadable({ uuid, dirty }: Held): void {
    if (!dirty || this.baselines.get(uuid)?.refreshedByUs) return;
    const url = this.project.assets.byUuid(uuid)?.url;
    throw new Refusal(
      'DOCUMENT_DIRTY',
      `${url ?? 'An untitled scene'} has unsaved edits in a background tab, where they cannot be read.`,
      url ? `scene_control {"action":"open","document":"${url}"}` : 'Ask the person to save or close it.',
    );
  }

  /** For when no document can be compared with its file. */
  async requireUnmarked(): Promise<void> {
    await this.requireEditing();
    const marked = (await this.view.background()).some(({ dirty }) => dirty);
    if (!marked && !(await this.channel.ask('scene/query-dirty'))) return;
    throw new Refusal(
      'DOCUMENT_DIRTY',
      'Creator has unsaved edits, and a prefab that they may use cannot be read.',
      'Ask the person to save or close those documents.',
    );
  }

  async conditionOf(held: Held, intent: Intent): Promise<Condition> {
    const marked =
      held.place === 'active' ? await this.channel.ask('scene/query-dirty') : held.dirty === true;
    // The mark may be newer than the copy that we have.
    if (marked) this.view.forgetContent();
    const asset = this.project.assets.byUuid(held.uuid);
    if (!asset) return { marked, unsaved: marked, diskChanged: false };
    const live = held.place === 'tab' ? undefined : await this.view.live(asset);
    const changed = this.baselines.diskChanged(asset, live);
    const { unsavedWrite = false, refreshedByUs = false } = this.baselines.get(held.uuid) ?? {};
    // An edit outside an undo step leaves no mark. A save keeps such an edit, but closing would lose it.
    // By one report, a prefab is never marked.
    const mustCompare =
      intent === 'leave' || held.place === 'parked' || isPrefab(asset) || marked || unsavedWrite;
    const unsaved =
      (marked && !refreshedByUs) ||
      (mustCompare && live !== undefined && this.baselines.hasEdits(asset, live));
    return { asset, marked, unsaved, diskChanged: changed };
  }

  /** The file that a live copy was loaded from or saved to, if nobody has edited the copy since. */
  async fileBehind(held: Held, asset: Asset, live: CocosDocument): Promise<CocosDocument | undefined> {
    const { file, untouched, refreshedByUs } = this.baselines.of(asset, live);
    if (live === untouched) return file;
    if (this.baselines.hasEdits(asset, live)) return undefined;
    // An edit to a field that the file lacks shows only in the mark.
    const marked = held.place === 'active' && !refreshedByUs && (await this.channel.ask('scene/query-dirty'));
    return marked ? undefined : file;
  }

  async check(held: Held, intent: Intent, policy: DirtyPolicy): Promise<Condition> {
    const condition = await this.conditionOf(held, intent);
    const { asset, marked, unsaved } = condition;
    if (!asset && unsaved) {
      throw new Refusal(
        'DOCUMENT_DIRTY',
        'Creator has an untitled scene with unsaved edits, and saving it would raise a dialog.',
        'Ask the person to save or close that scene.',
      );
    }
    if (asset && condition.diskChanged && (intent === 'edit' || marked || unsaved)) {
      throw diskChanged(asset, marked || unsaved);
    }
    if (asset && unsaved && policy === 'reject') {
      throw new Refusal(
        'DOCUMENT_DIRTY',
        `${asset.url} has unsaved edits in Creator.`,
        'Ask the person to save, or with their consent repeat the call with dirtyPolicy "save".',
      );
    }
    return condition;
  }

  /** What bringing another document to the front would leave. */
  async checkSwitch(target: string, policy: DirtyPolicy): Promise<void> {
    if ((await this.view.state()).active === target) return;
    for (const held of await this.view.held()) {
      if (held.place !== 'tab' && held.uuid !== target) await this.check(held, 'leave', policy);
    }
  }

  /** The loaded documents whose instances Creator refreshes when a prefab among these changes. */
  async usersOf(...assets: Asset[]): Promise<Held[]> {
    const prefabUuids = new Set(assets.filter(isPrefab).map(({ uuid }) => uuid));
    const users: Held[] = [];
    for (const held of prefabUuids.size > 0 ? await this.view.held() : []) {
      const asset = this.project.assets.byUuid(held.uuid);
      if (!asset || prefabUuids.has(held.uuid)) continue;
      const document = held.place === 'tab' ? this.baselines.fileOf(asset) : await this.view.live(asset);
      const nodes = document ? this.project.documents.tree(document).nodes() : [];
      if (nodes.some(({ instance }) => instance && prefabUuids.has(instance.prefabUuid))) users.push(held);
    }
    return users;
  }
}
