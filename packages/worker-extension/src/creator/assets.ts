import { Refusal } from '@cocos-mcp/contract';
import { type Json, jsonAt, ModelError, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, type IndexProblem, isUnder } from '@cocos-mcp/project-model/assets';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { type Asset, isCode, isDocumentAsset, isDocumentUrl, isFolder } from '@cocos-mcp/project-model/kinds';
import { type AssetPort, type DirtyPolicy, FileAssets, type ProjectFile, Seen } from '@cocos-mcp/worker-core';
import { LAG, poll } from './channel';
import type { Held } from './editor-view';
import { changedSince } from './imports';
import { authorOfJson, keepingOtherSaves } from './other-saves';
import { saveSettings } from './project-settings';
import type { Session } from './session';

/** What of a meta an import leaves alone. */
function settingsIn(meta: Json | undefined): unknown {
  const parts = Object.values(jsonAt(meta, 'subMetas') ?? {});
  return [jsonAt(meta, 'uuid'), jsonAt(meta, 'userData'), parts.map(settingsIn)];
}

type Operation = Parameters<AssetPort['preflight']>[0];

/**
 * Changes assets through Creator's asset database, and keeps it away from loaded documents. Content is written as
 * a file and then imported: a message would turn bytes into JSON, and take a script for a template.
 */
export class CreatorAssets implements AssetPort {
  private readonly project: Project;
  private readonly files: FileAssets;

  constructor(private readonly session: Session) {
    this.project = session.project;
    this.files = new FileAssets(session.project);
  }

  async create(
    url: string,
    content: string | Uint8Array | null,
    uuid?: string,
    seen: Seen = new Seen(this.project.root),
  ): Promise<void> {
    const { database } = this.session;
    await this.compiled([url], async () => {
      if (content === null && uuid === undefined) return database.createFolder(url);
      await database.makeRoomFor(url);
      // An import keeps the uuid in a meta, as it does after a pull. Without one, Creator makes the meta.
      if (content !== null && uuid === undefined)
        await this.files.save(url, content, seen.absent(this.project.assets.pathOf(url)));
      else await this.files.create(url, content, uuid, seen);
      await database.refresh(url);
    });
    seen.wrote(`${this.project.assets.pathOf(url)}.meta`);
    await this.noteImports(url);
  }

  async save(url: string, content: string | Uint8Array, seen: Seen): Promise<void> {
    const { database } = this.session;
    await database.ensureImported(url);
    await this.compiled([url], async () => {
      await this.files.save(url, content, seen);
      // The import rewrites the meta.
      seen.wrote(`${this.project.assets.pathOf(url)}.meta`);
      await database.refresh(url);
      const asset = this.project.assets.byUrl(url);
      // A file whose import was never announced stays stale, and is imported before it is opened.
      if (asset && (await database.announced(asset))) await database.finalised([asset]);
    });
  }

  async saveMeta(url: string, text: string, seen: Seen): Promise<void> {
    const { channel, database } = this.session;
    await database.ensureImported(url);
    const info = await database.info(url);
    if (!info) throw new Refusal('WRITE_FAILED', `Creator has not imported ${url}.`);
    const path = `${this.project.assets.pathOf(url)}.meta`;
    const { files } = this.project;
    const before = files.requireUtf8(path, `${url}.meta`);
    const authorOf = authorOfJson(parseJsonText(before, url), parseJsonText(text, url), settingsIn);
    const save = async (): Promise<void> => {
      if (!seen.holds(path)) throw seen.conflict(path);
      await channel.send('asset-db/save-asset-meta', info.uuid, text);
      // The importer may make something else of it, so any change counts. So does a file that another program has
      // unlinked in order to save it: the import that follows would replace that save.
      if (before !== text) await poll(() => !seen.holds(path), LAG);
      await database.importEnded(url);
    };
    const remembered = (): Promise<unknown> => channel.ask('asset-db/query-asset-meta', info.uuid);
    if (await keepingOtherSaves(this.session, path, authorOf, save, remembered)) return seen.wrote(path);
    await database.refresh(url);
    throw seen.conflict(path);
  }

  async copy(from: string, to: string, policy: DirtyPolicy): Promise<void> {
    await this.session.documents.saveAll(await this.heldUnder(from), policy);
    await this.transfer('asset-db/copy-asset', from, to);
  }

  async move(from: string, to: string, policy: DirtyPolicy): Promise<void> {
    const inside = await this.release('move', from, policy);
    await this.whileClosed(inside, policy, () => this.transfer('asset-db/move-asset', from, to));
  }

  async remove(url: string, policy: DirtyPolicy, seen: Seen): Promise<void> {
    const { channel, database, documents } = this.session;
    const path = this.project.assets.pathOf(url);
    await database.ensureImported(url);
    const inside = await this.release('remove', url, policy);
    // What we save ourselves before it is closed is no other program's work.
    if (await documents.clean(inside, policy)) for (const own of [path, `${path}.meta`]) seen.wrote(own);
    seen.look(path);
    await this.whileClosed(inside, policy, () =>
      this.compiled(this.urlsUnder(url), async () => {
        seen.requireUnchanged();
        await channel.send('asset-db/delete-asset', url);
        await poll(async () => !database.exists(url) && !(await database.info(url)), LAG);
      }),
    );
  }

  async replace(file: ProjectFile, content: Uint8Array, policy: DirtyPolicy, seen: Seen): Promise<void> {
    const { asset } = file;
    if (asset === undefined) return this.files.replace(file, content, policy, seen);
    const inside = isDocumentUrl(asset)
      ? await this.despiteMarkers(
          () => this.release('move', asset, policy),
          () => this.heldUnder(asset),
        )
      : [];
    await this.whileClosed(inside, policy, async () => {
      await this.files.replace(file, content, policy, seen);
      this.project.refresh();
      await this.refresh(asset);
      await this.noteImports(asset);
    });
  }

  /** What Creator does when it imports the file of a document that it holds is not known, so `closed` are closed meanwhile. */
  async refresh(url: string, closed: Held[] = [], policy: DirtyPolicy = 'reject'): Promise<void> {
    const { database } = this.session;
    const stale = database.assetsUnder(url).filter((asset) => this.session.imports.isStale(asset));
    await this.whileClosed(closed, policy, () =>
      this.compiled(
        stale.map((asset) => asset.url),
        async () => {
          const since = Date.now() - LAG;
          await database.refresh(url);
          await this.allImported(url, since);
          // A refresh answers before it imports, and a document opened meanwhile would be the old one.
          let waiting = stale.filter(isDocumentAsset);
          await poll(() => {
            waiting = waiting.filter((asset) => this.session.imports.isStale(asset));
            return waiting.length === 0;
          }, LAG);
        },
      ),
    );
  }

  async preflight(operation: Operation, url: string, policy: DirtyPolicy): Promise<string[]> {
    // The database asks again before its message, as the steps in between write metas.
    if (operation === 'refresh') return this.session.database.requireFreeUuids(url).then(() => []);
    if (operation === 'replace')
      return isDocumentUrl(url)
        ? this.despiteMarkers(
            () => this.preflight('move', url, policy),
            async () => [],
          )
        : [];
    const { documents, guard, view } = this.session;
    const inside = await this.heldUnder(url);
    if (inside.length > 0) await guard.requireEditing();
    // Edits that cannot be read may use the asset.
    if (operation === 'remove') for (const held of await view.background()) guard.requireReadable(held);
    await documents.checkAll([...inside, ...(await this.refreshedBy(operation, url))], policy);
    return operation === 'copy' ? [] : documents.checkClose(inside, policy);
  }

  async loaded(): Promise<Asset[]> {
    const held = await this.session.view.held();
    // The live copy of a background tab cannot be read.
    return held.flatMap(({ uuid, place }) =>
      place === 'tab' ? [] : (this.project.assets.byUuid(uuid) ?? []),
    );
  }

  saveSettings(packageName: string, values: Record<string, Json>, seen: Seen): Promise<void> {
    return saveSettings(this.session, packageName, values, seen);
  }

  private async transfer(
    message: 'asset-db/copy-asset' | 'asset-db/move-asset',
    from: string,
    to: string,
  ): Promise<void> {
    const { channel, database } = this.session;
    await database.ensureImported(from);
    await database.makeRoomFor(to);
    await this.compiled(this.urlsUnder(from), async () => {
      const since = Date.now() - LAG;
      await channel.send(message, from, to);
      await database.imported(to);
      await this.allImported(to, since, message === 'asset-db/copy-asset');
    });
    await this.noteImports(to);
  }

  /** A document whose prefab has merge markers cannot be compared with its file, so Creator's own mark decides. */
  private async despiteMarkers<Result>(
    work: () => Promise<Result>,
    otherwise: () => Promise<Result>,
  ): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      await this.session.guard.requireUnmarked();
      return otherwise();
    }
  }

  /** Saves the documents whose instances the operation refreshes, and answers with those that it has to close. */
  private async release(operation: Operation, url: string, policy: DirtyPolicy): Promise<Held[]> {
    const { documents } = this.session;
    await this.preflight(operation, url, policy);
    await documents.saveAll(await this.refreshedBy(operation, url), policy);
    documents.expectRefresh(await this.refreshedBy(operation, url));
    return this.heldUnder(url);
  }

  /** The files of loaded documents are left alone: they are closed first, and opened again if they still exist. */
  private async whileClosed(inside: Held[], policy: DirtyPolicy, work: () => Promise<void>): Promise<void> {
    const { documents, view } = this.session;
    const { active } = await view.state();
    for (const { uuid } of inside) {
      const asset = this.project.assets.byUuid(uuid);
      if (asset) await documents.close(asset, policy);
    }
    await work();
    this.project.refresh();
    if (inside.length === 0) return;
    for (const uuid of [...inside.map((held) => held.uuid).filter((uuid) => uuid !== active), active]) {
      const asset = uuid === undefined ? undefined : this.project.assets.byUuid(uuid);
      if (asset) await documents.reopen(asset, policy);
    }
  }

  private async noteImports(url: string): Promise<void> {
    this.project.refresh();
    await this.session.database.finalised(this.session.database.assetsUnder(url).filter(isDocumentAsset));
  }

  private compiled(urls: string[], work: () => Promise<void>): Promise<void> {
    return urls.some(isCode) ? this.session.compiler.after(work) : work();
  }

  /** A folder is reported as imported before its files have metas of their own. A large one gets time while it advances. */
  private async allImported(url: string, since: number, isCopy = false): Promise<void> {
    const { assets } = this.project;
    const countWaiting = (): number => {
      this.project.refresh();
      if (!isFolder(assets.byUrl(url) ?? {}) && url !== ASSETS_URL) return 0;
      // A copy starts with the metas of its originals.
      const waits = ({ kind, url: at, other = at }: IndexProblem): boolean =>
        (kind === 'missing_meta' || (isCopy && (kind === 'duplicate_uuid' || kind === 'unreadable_meta'))) &&
        (isUnder(at, url) || isUnder(other, url));
      return assets.problems().filter(waits).length;
    };
    let waiting = countWaiting();
    const advanced = (): boolean => {
      const before = waiting;
      waiting = countWaiting();
      return waiting < before;
    };
    while (waiting > 0) if (!(await poll(advanced, LAG))) return;
    // Each import rewrites its meta once more, and not atomically.
    const touched = this.session.database
      .assetsUnder(url)
      .filter((asset) => asset.url !== url && changedSince(`${asset.path}.meta`, since));
    for (const asset of touched) await this.session.database.imported(asset.url);
  }

  private urlsUnder(url: string): string[] {
    return this.session.database.assetsUnder(url).map((asset) => asset.url);
  }

  async heldUnder(url: string): Promise<Held[]> {
    const uuids = new Set(this.session.database.assetsUnder(url).map(({ uuid }) => uuid));
    return (await this.session.view.held()).filter(({ uuid }) => uuids.has(uuid));
  }

  private async refreshedBy(operation: Operation, url: string): Promise<Held[]> {
    if (operation === 'copy') return [];
    return this.session.guard.usersOf(...this.session.database.assetsUnder(url));
  }
}
