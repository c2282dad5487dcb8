import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { type Asset, isDocumentAsset, isFolder } from '@cocos-mcp/project-model/kinds';
import { type Channel, isTimeout, LAG, PATIENCE, poll, timeout } from './channel';
import { changedSince, type Imports } from './imports';
import type { AssetInfo } from './messages';

/** Creator's asset database answers before it has imported, and answers null on success. */
export class AssetDatabase {
  constructor(
    private readonly project: Project,
    private readonly channel: Channel,
    private readonly imports: Imports,
  ) {}

  /** Has Creator import what another program wrote. False when it never said that it had. */
  async catchUp(asset: Asset): Promise<boolean> {
    const isStale = this.imports.isStale(asset);
    await (isStale ? this.refresh(asset.url) : this.ensureImported(asset.url));
    await this.retryFailedImport(asset);
    return !isStale || this.announced(asset);
  }

  /** Waits for Creator to say that it has imported the file as it is now. */
  async announced(asset: Asset): Promise<boolean> {
    return (await poll(() => !this.imports.isStale(asset), LAG)) === true;
  }

  async info(url: string): Promise<AssetInfo | undefined> {
    return (await this.channel.ask('asset-db/query-asset-info', url)) ?? undefined;
  }

  /** Waits for the import of an asset. One that never shows up is left to the read-back. */
  async imported(url: string): Promise<void> {
    const done = (info: AssetInfo | undefined): boolean => !info || info.imported || info.invalid === true;
    const first = await poll(() => this.info(url), LAG);
    if (!done(first) && !(await poll(async () => done(await this.info(url)), PATIENCE))) {
      throw timeout(`imported ${url}`);
    }
    this.project.refresh();
  }

  /** The import goes on although a question failed, and would write over a save that is restored before its end. */
  async importEnded(url: string): Promise<void> {
    try {
      await this.imported(url);
    } catch (error) {
      if (!isTimeout(error)) await this.imported(url);
      throw error;
    }
  }

  /** Waits for the import of a file that Creator itself has written. It announces that, so there is seldom a need to ask. */
  async reimported(asset: Asset): Promise<void> {
    if (!(await poll(() => !this.imports.isStale(asset), LAG / 3))) await this.importEnded(asset.url);
    await this.finalised([asset]);
  }

  /**
   * A moment after the import, Creator names a document after its file. That rewrite is not atomic and can
   * change the revision, so nothing reads the file before it.
   */
  async finalised(assets: Asset[]): Promise<void> {
    let waiting = assets.filter(isDocumentAsset);
    await poll(() => {
      this.project.refresh();
      waiting = waiting.filter((asset) => !this.hasItsName(asset));
      return waiting.length === 0;
    }, LAG / 3);
    for (const { uuid, path } of assets) this.imports.note(uuid, Date.now(), path);
  }

  /** Creator would write the uuid that it remembers over the one that a pull has brought. */
  async ensureImported(url: string): Promise<void> {
    const remembered = await this.importIfNew(url);
    const onDisk = this.project.assets.byUrl(url);
    if (!remembered || !onDisk || remembered.uuid === onDisk.uuid) return;
    throw new Refusal(
      'WRITE_FAILED',
      `The uuid of ${url} has changed on disk, and Creator still has the old one.`,
      'Call asset_edit refresh.',
    );
  }

  /** Creator takes a moved file for a copy, and gives it a new uuid, when another file has come in its old place. */
  async requireFreeUuids(url: string): Promise<void> {
    for (const asset of this.assetsUnder(url)) {
      if (isFolder(asset) || !changedSince(`${asset.path}.meta`, this.imports.timeOf(asset.uuid))) continue;
      const { url: old = asset.url } = (await this.info(asset.uuid)) ?? {};
      if (old === asset.url || !isUnder(old, ASSETS_URL) || !this.exists(old)) continue;
      const successor = this.project.assets.uuidAt(old);
      if (successor === asset.uuid) continue;
      throw new Refusal(
        'WRITE_FAILED',
        `Creator still has the uuid of ${asset.url} at ${old}. An import would give it a new one, and break what uses it.`,
        `${successor ? `Call asset_edit refresh with the asset ${old} first. If that is refused too, ask` : 'Ask'} the person to reopen the project.`,
      );
    }
  }

  assetsUnder(url: string): Asset[] {
    const asset = this.project.assets.byUrl(url);
    const inside = isFolder(asset ?? {}) || url === ASSETS_URL ? this.project.assets.inside(url) : [];
    return [...(asset ? [asset] : []), ...inside];
  }

  async refresh(url: string): Promise<void> {
    const folder = posix.dirname(url);
    const known = url === ASSETS_URL || folder === ASSETS_URL || (await this.info(folder));
    if (known) {
      await this.requireFreeUuids(url);
      await this.channel.send('asset-db/refresh-asset', url);
    } else await this.refresh(folder);
    if (url !== ASSETS_URL && this.exists(url)) await this.imported(url);
    await poll(() => this.channel.ask('asset-db/query-ready'), PATIENCE);
  }

  exists(url: string): boolean {
    return existsSync(this.project.assets.pathOf(url));
  }

  /** An existing target raises a dialog, even one whose file another program has just deleted. */
  async makeRoomFor(url: string): Promise<void> {
    const folder = posix.dirname(url);
    if (this.exists(folder)) await this.importIfNew(folder);
    else await this.createFolder(folder);
    if (!this.exists(url) && (await this.info(url))) {
      await this.refresh(folder);
      await poll(async () => !(await this.info(url)), LAG);
    }
    if (this.exists(url) || (await this.info(url))) throw new Refusal('ALREADY_EXISTS', `${url} exists.`);
  }

  async createFolder(url: string): Promise<void> {
    await this.makeRoomFor(url);
    await this.channel.send('asset-db/create-asset', url, null);
    await this.imported(url);
  }

  /** Creator does not notice by itself what another program has written. The answer is what it knew before. */
  private async importIfNew(url: string): Promise<AssetInfo | undefined> {
    if (url === ASSETS_URL) return undefined;
    const info = await this.info(url);
    if (!info) await this.refresh(url);
    else if (!info.imported) await this.imported(url);
    return info;
  }

  /** An import can meet half of another program's save, and a refresh may then find nothing new. */
  private async retryFailedImport({ url, uuid }: Asset): Promise<void> {
    if (!(await this.info(url))?.invalid) return;
    await this.channel.send('asset-db/reimport-asset', uuid);
    if (await poll(async () => !(await this.info(url))?.invalid, LAG)) return this.imported(url);
    throw new Refusal(
      'UNREADABLE_FILE',
      `Creator could not import ${url}.`,
      'Read project_query logs, and call again.',
    );
  }

  private hasItsName(asset: Asset): boolean {
    const file = attempt(() => this.project.documents.read(asset));
    if (file instanceof ModelError) return false;
    const [head, root, { name }] = [file.elements[0], file.elements[file.rootIndex], posix.parse(asset.url)];
    return head?._name === name && (file.kind === 'prefab' ? root?._name === name : root?._id === asset.uuid);
  }
}
