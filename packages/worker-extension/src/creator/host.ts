import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { differences, shareRevision } from '@cocos-mcp/project-model/compare';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import {
  type DirtyPolicy,
  type DocumentWrite,
  type Host,
  requireWritable,
  Seen,
  type WriteReceipt,
} from '@cocos-mcp/worker-core';
import type { EditorApi, Hint, Remote } from '../bridge';
import { CreatorAssets } from './assets';
import { isBetterAsFile } from './better-as-file';
import { poll } from './channel';
import { CreatorEditor } from './editor';
import { isEditing } from './editor-view';
import { diskChanged } from './guard';
import { LiveWrite } from './live-write';
import { ensureKnown } from './replay/ensure-known';
import { replayable } from './replay/route';
import { createSession, type Session, type SessionOptions } from './session';
import { Watcher } from './watcher';

/** A project that is open in Creator. The active document goes through messages, and the others are files. */
export class CreatorHost implements Host {
  readonly mode = 'creator';
  readonly assets: CreatorAssets;
  readonly editor: CreatorEditor;
  private readonly session: Session;
  private readonly watcher: Watcher;

  constructor(project: Project, editor: Remote<EditorApi>, options: SessionOptions) {
    this.session = createSession(project, editor, options);
    this.assets = new CreatorAssets(this.session);
    this.editor = new CreatorEditor(this.session, this.assets);
    this.watcher = new Watcher(this.session);
  }

  /** Extensions load before anything is usable, even while a login page blocks the project. */
  async started(report: (reason: string) => void): Promise<void> {
    const { channel, imports } = this.session;
    // Until its package has loaded, the message does not exist.
    const isReady = (name: 'asset-db/query-ready' | 'scene/query-is-ready'): Promise<boolean> =>
      channel.ask(name).catch(() => false);
    report('Creator is starting, or is importing assets. It may be waiting for the person to log in.');
    await poll(() => isReady('asset-db/query-ready'), Number.POSITIVE_INFINITY);
    report('Creator is loading its scene panel.');
    if (await isReady('scene/query-is-ready')) this.watcher.inherit();
    else await poll(() => isReady('scene/query-is-ready'), Number.POSITIVE_INFINITY);
    imports.startUpEnded();
  }

  heard({ broadcast, time, uuid }: Hint): void {
    const { imports, project } = this.session;
    if (uuid && broadcast === 'asset-db:asset-add') imports.note(uuid, time);
    if (uuid && broadcast === 'asset-db:asset-change')
      imports.note(uuid, time, project.assets.byUuid(uuid)?.path);
    if (broadcast === 'asset-db:pause') this.editor.builder.mayBeRunning = true;
    this.session.compiler.heard(broadcast);
    this.watcher.heard(broadcast, time);
  }

  /** Runs a call once the broadcasts before it have been taken in. */
  async serve<Result>(call: () => Promise<Result>, writes: boolean): Promise<Result> {
    if (writes) await this.editor.builder.requireIdle();
    await this.watcher.idle();
    this.session.view.forget();
    return call();
  }

  unsettled(): Promise<unknown> | undefined {
    return this.session.channel.unsettled();
  }

  async show(asset: Asset): Promise<CocosDocument> {
    const { view, compiler, project, guard } = this.session;
    await compiler.idle();
    const held = await view.find(asset.uuid);
    if (held) guard.requireReadable(held);
    // While an animation or a preview plays, the live copy holds its poses.
    const readable = held && held.place !== 'tab' && isEditing(await view.state());
    if (!readable) return project.documents.read(asset);
    const live = await view.live(asset);
    const file = await guard.fileBehind(held, asset, live);
    if (file && isBetterAsFile(project.documents.tree(file), project.classes)) return file;
    // Opening a document, or compiling its scripts, must not look like an edit to an agent that has read it.
    if (file) shareRevision(project.documents.tree(live), project.documents.tree(file));
    return live;
  }

  async preflight(write: DocumentWrite, policy: DirtyPolicy): Promise<string[]> {
    const { project, guard, view, documents } = this.session;
    const { asset } = write;
    requireWritable(project.assets.pathOf(asset.url), asset.url);
    await guard.requireEditing();
    const held = await view.find(asset.uuid);
    const warnings: string[] = [];
    if (held) {
      await guard.check(held, 'edit', policy);
      if (replayable(write, project.classes))
        warnings.push(...(await documents.checkActivate(asset.uuid, policy)));
      else warnings.push(...(await documents.checkClose([held], policy)));
    }
    for (const user of await documents.checkAll(await guard.usersOf(asset), policy))
      warnings.push(...(await documents.checkActivate(user.uuid, policy)));
    return warnings;
  }

  write(write: DocumentWrite, policy: DirtyPolicy): Promise<WriteReceipt> {
    return this.watcher.pausedFor(async () => {
      const { project, view, documents, guard } = this.session;
      const { asset } = write;
      const primitives = (await view.find(asset.uuid)) && replayable(write, project.classes);
      const scriptsKnown = await ensureKnown(this.session, primitives ?? []);
      project.refresh();
      await this.preflight(write, policy);
      await documents.saveAll(await guard.usersOf(asset), policy);
      const held = await view.find(asset.uuid);
      if (!held) return this.store(write);

      await documents.activate(asset, policy);
      if (held.place !== 'active') await guard.check({ uuid: asset.uuid, place: 'active' }, 'edit', policy);
      await this.requireAsPlanned(write);
      const live = primitives && scriptsKnown ? new LiveWrite(this.session, write, primitives) : undefined;
      const receipt =
        live && (await live.locate()) ? await live.run(policy) : await this.replace(write, policy);
      const warnings = [
        ...(scriptsKnown
          ? []
          : ['Creator has not compiled a script that this write uses. See project_query logs.']),
        ...(receipt.warnings ?? []),
      ];
      return { ...receipt, warnings };
    });
  }

  private async store({ asset, before, after }: DocumentWrite): Promise<WriteReceipt> {
    const { documents, guard } = this.session;
    documents.expectRefresh(await guard.usersOf(asset));
    await this.assets.save(asset.url, after.text, this.seenAs(asset, before.document));
    return { saved: true };
  }

  /** Where no message is safe: the document is closed, so that the editor never holds a file that we write. */
  private async replace(write: DocumentWrite, policy: DirtyPolicy): Promise<WriteReceipt> {
    const { asset, after } = write;
    const { documents, project, guard, view, baselines } = this.session;
    view.forgetContent();
    await this.requireAsPlanned(write);
    const live = await view.live(asset);
    await documents.clean([{ uuid: asset.uuid, place: 'active' }], policy);
    project.refresh();
    if (baselines.diskChanged(asset, live)) throw diskChanged(asset, false);
    const seen = this.seenAs(asset, project.documents.read(asset));
    await documents.close(asset, policy);
    try {
      documents.expectRefresh(await guard.usersOf(asset));
      await this.assets.save(asset.url, after.text, seen);
    } finally {
      project.refresh();
      if (!this.unsettled()) await documents.reopen(asset, policy);
    }
    return { saved: true, warnings: documents.closeWarning(asset.uuid) };
  }

  private seenAs({ url }: Asset, { text }: CocosDocument): Seen {
    const { root, assets } = this.session.project;
    return new Seen(root).read(assets.pathOf(url), Buffer.from(text));
  }

  /** The person may have edited the document since the plan was made. A tab was planned from its file. */
  private async requireAsPlanned({ asset, before }: DocumentWrite): Promise<void> {
    const { project, view, baselines } = this.session;
    const live = await view.live(asset);
    if (differences(project.documents.tree(live), before).length === 0) return;
    if (before.document.text === baselines.get(asset.uuid)?.file.text && !baselines.hasEdits(asset, live))
      return;
    throw new Refusal('REVISION_CONFLICT', `${asset.url} changed during the call.`, 'Read it again.');
  }
}
