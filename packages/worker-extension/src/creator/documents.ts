import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { differences, revisionOf } from '@cocos-mcp/project-model/compare';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { DirtyPolicy } from '@cocos-mcp/worker-core';
import type { AssetDatabase } from './asset-database';
import type { Baselines } from './baselines';
import { type Channel, isTimeout, LAG, PATIENCE, poll, timeout } from './channel';
import type { Compiler } from './compiler';
import { type EditorState, type EditorView, type Held, isPrefab } from './editor-view';
import { diskChanged, type Guard } from './guard';
import { changeTimeOf, type Imports } from './imports';
import { type Author, keepingOtherSaves } from './other-saves';
import type { Place } from './place';

/** Opens, saves and closes documents, without losing work and without raising a dialog. */
export class DocumentTabs {
  saving = false;

  constructor(
    private readonly project: Project,
    private readonly channel: Channel,
    private readonly view: EditorView,
    private readonly guard: Guard,
    private readonly baselines: Baselines,
    private readonly database: AssetDatabase,
    private readonly imports: Imports,
    private readonly compiler: Compiler,
    private readonly place: Place,
  ) {}

  /** Brings a document to the front, loading it if need be. */
  async activate(asset: Asset, policy: DirtyPolicy): Promise<void> {
    if ((await this.view.state()).active === asset.uuid) return;
    await this.guard.checkSwitch(asset.uuid, policy);
    const held = await this.view.find(asset.uuid);
    if (!held) await this.compiler.catchUpWithAll();
    const imported = held !== undefined || (await this.database.catchUp(asset));
    await this.cleanActive(policy);
    if ((await this.view.background()).some(({ place }) => place === 'parked')) {
      await this.closeActive();
      if (held) return;
      await this.cleanActive(policy);
    }
    await this.place.leaving();
    if (held) await this.channel.send('scene/multi-scene-focus', asset.uuid);
    else if (isPrefab(asset)) await this.channel.send('asset-db/open-asset', asset.uuid);
    else await this.channel.send('scene/open-scene', asset.uuid);
    await this.reach(({ active }) => active === asset.uuid, `opened ${asset.url}`);
    const live = await this.view.live(asset);
    if (held) return;
    const file = this.baselines.fileOf(asset);
    // An import that finds nothing new is not announced.
    if (!imported && file && this.baselines.isLoadOf(live, file))
      this.imports.note(asset.uuid, Date.now(), asset.path);
    this.baselines.record(asset, live, !this.imports.isStale(asset));
  }

  /** Comes back to a document after a change, when a refusal could no longer mean that nothing happened. */
  async reopen(asset: Asset, policy: DirtyPolicy): Promise<void> {
    try {
      await this.activate(asset, policy);
    } catch (error) {
      if (isTimeout(error)) throw error;
      throw new Refusal(
        'WRITE_FAILED',
        `${asset.url} could not be opened again. ${(error as Error).message}`,
      );
    }
  }

  /** Drops a loaded document from the editor's memory. */
  async close(asset: Asset, policy: DirtyPolicy): Promise<void> {
    await this.cleanInFront(asset, policy);
    await this.closeActive();
  }

  /** Refuses as `activate` would, but changes nothing. Answers with a warning if that closes a prefab. */
  async checkActivate(uuid: string, policy: DirtyPolicy): Promise<string[]> {
    await this.guard.checkSwitch(uuid, policy);
    const { active, mode } = await this.view.state();
    const closes = mode === 'prefab' && active !== uuid && !(await this.view.hasTabs());
    return closes ? this.closeWarning(active) : [];
  }

  /** Refuses as `close` would, but changes nothing. Answers with a warning for each document that it closes. */
  async checkClose(documents: Held[], policy: DirtyPolicy): Promise<string[]> {
    const warnings: string[] = [];
    for (const held of documents) {
      await this.guard.check(held, 'leave', policy);
      warnings.push(...this.closeWarning(held.uuid), ...(await this.checkActivate(held.uuid, policy)));
      if (held.place !== 'active' || (await this.view.state()).mode !== 'prefab') continue;
      // Coming back to a prefab is a switch from the scene behind it.
      const parked = (await this.view.background()).find(({ place }) => place === 'parked');
      if (parked) await this.guard.check(parked, 'leave', policy);
    }
    return warnings;
  }

  closeWarning(uuid: string | undefined): string[] {
    const asset = uuid === undefined ? undefined : this.project.assets.byUuid(uuid);
    return asset ? [`This write closes ${asset.url} in Creator, which clears its undo history.`] : [];
  }

  /** Refuses as `saveAll` would, but changes nothing. Answers with the documents that need saving. */
  async checkAll(documents: Held[], policy: DirtyPolicy): Promise<Asset[]> {
    const unsaved: Asset[] = [];
    for (const held of documents) {
      const { asset, unsaved: hasEdits } = await this.guard.check(held, 'leave', policy);
      if (!asset || !hasEdits) continue;
      await this.guard.checkSwitch(held.uuid, policy);
      unsaved.push(asset);
    }
    return unsaved;
  }

  /** Saves those that have unsaved edits, and comes back to the document that was in front. */
  async saveAll(documents: Held[], policy: DirtyPolicy): Promise<void> {
    const unsaved = await this.checkAll(documents, policy);
    if (unsaved.length === 0) return;
    const front = await this.front();
    for (const asset of unsaved) await this.cleanInFront(asset, policy);
    if (front) await this.activate(front, policy);
  }

  /** Saves those that have edits or only Creator's mark, and says if any had. Another may be in front afterwards. */
  async clean(documents: Held[], policy: DirtyPolicy): Promise<boolean> {
    const dirty: Asset[] = [];
    for (const held of documents) {
      const { asset, marked, unsaved } = await this.guard.check(held, 'leave', policy);
      if (asset && (marked || unsaved)) dirty.push(asset);
    }
    if (dirty.length > 0) await this.guard.requireEditing();
    for (const asset of dirty) await this.cleanInFront(asset, policy);
    return dirty.length > 0;
  }

  /** Nothing for an untitled scene. */
  async front(): Promise<Asset | undefined> {
    const { active } = await this.view.state();
    return active === undefined ? undefined : this.project.assets.byUuid(active);
  }

  /** Saves the active document, whose live copy is `live`. False when it did not reach the disk. */
  async save(asset: Asset, live: CocosDocument): Promise<boolean> {
    this.saving = true;
    try {
      return await this.saveAndCheck(asset, live);
    } finally {
      this.saving = false;
    }
  }

  private async saveAndCheck(asset: Asset, live: CocosDocument): Promise<boolean> {
    this.expectRefresh(await this.guard.usersOf(asset));
    const { documents } = this.project;
    const lackedBy = (file: CocosDocument | undefined): number =>
      file ? differences(documents.tree(file), documents.tree(live), { strict: true }).length : Number.NaN;
    const stored = (): CocosDocument | undefined => {
      this.project.refresh();
      return this.baselines.fileOf(asset);
    };
    const [changedBefore, before] = [changeTimeOf(asset.path), stored()];
    // A saved file can still differ from the live copy.
    const tolerated = Math.max(lackedBy(before), 1);
    const authorOf: Author = (text) => {
      const file = new CocosDocument(asset.url, text);
      if (lackedBy(file) < tolerated) return 'ours';
      return before && revisionOf(documents.tree(file)) === revisionOf(documents.tree(before))
        ? 'old'
        : 'theirs';
    };
    let saved = false;
    const isKept = await keepingOtherSaves(
      { project: this.project, channel: this.channel },
      asset.path as string,
      authorOf,
      async () => {
        this.project.refresh();
        if (this.baselines.diskChanged(asset, live)) throw diskChanged(asset, true);
        await this.channel.send('scene/save-scene');
        // A new time alone can be the importer's.
        const isWritten = (): boolean =>
          changeTimeOf(asset.path) !== changedBefore && lackedBy(stored()) < tolerated;
        saved = (await poll(isWritten, LAG)) || lackedBy(stored()) === 0;
        if (!saved) return;
        this.baselines.record(asset, live, true);
        await this.database.reimported(asset);
        // If another program has saved since, the import may yet rewrite the file from what it read before.
        await poll(isWritten, LAG / 3);
      },
    );
    if (isKept) return saved;
    this.project.refresh();
    throw diskChanged(asset, true);
  }

  /** Creator may mark these as dirty when it refreshes their instances. They are known to be saved. */
  expectRefresh(users: Held[]): void {
    for (const { uuid, dirty } of users) {
      const baseline = this.baselines.get(uuid);
      if (baseline && !dirty) baseline.refreshedByUs = true;
    }
  }

  private async cleanInFront(asset: Asset, policy: DirtyPolicy): Promise<void> {
    await this.activate(asset, policy);
    await this.cleanActive(policy);
  }

  private async cleanActive(policy: DirtyPolicy): Promise<void> {
    const { active } = await this.view.state();
    if (active === undefined) return;
    this.view.forgetContent();
    const { asset, marked, unsaved } = await this.guard.check(
      { uuid: active, place: 'active' },
      'leave',
      policy,
    );
    if (!asset || !(marked || unsaved)) return;
    const saved = await this.save(asset, await this.view.live(asset));
    if (saved && (await poll(async () => !(await this.channel.ask('scene/query-dirty')), LAG))) return;
    throw new Refusal('DOCUMENT_DIRTY', `Creator did not save ${asset.url}.`, 'Ask the person to save it.');
  }

  private async closeActive(): Promise<void> {
    const { active, mode } = await this.view.state();
    if (active === undefined) return;
    const [hasTabs, background] = await Promise.all([this.view.hasTabs(), this.view.background()]);
    await this.place.leaving();
    if (hasTabs) await this.channel.send('scene/multi-close-scene', active);
    else if (mode === 'prefab') await this.channel.send('scene/close-scene');
    // `close-scene` only leaves a mode: for a scene it answers false and does nothing.
    else await this.channel.send('scene/load-empty-scene');
    // No report says what the scene panel shows after its last tab; it may never be ready again.
    if (hasTabs && background.length === 0) {
      const isGone = async (): Promise<boolean> =>
        ((await this.view.stateIfReady()) ?? { active }).active !== active;
      this.view.closedByUs = !(await poll(isGone, LAG));
    }
    await this.reach((state) => state.active !== active, 'closed the document');
    this.baselines.forget(active);
  }

  private async reach(wanted: (state: EditorState) => boolean, what: string): Promise<void> {
    const reached = await poll(async () => {
      const state = await this.view.stateIfReady();
      return state !== undefined && wanted(state) && state;
    }, PATIENCE);
    this.view.forget();
    if (!reached) throw timeout(what);
    this.place.arrived(reached.active);
  }
}
