import type { Project } from '@cocos-mcp/project-model';
import type { ClassInfo } from '@cocos-mcp/project-model/classes';
import { type Asset, isCode } from '@cocos-mcp/project-model/kinds';
import type { Broadcast } from '../bridge';
import type { AssetDatabase } from './asset-database';
import { type Channel, LAG, PATIENCE, poll } from './channel';
import type { Imports } from './imports';

/** Follows Creator's script compiler, which no message reports on. */
export class Compiler {
  private running?: NodeJS.Timeout;
  private finishedAt = 0;

  constructor(
    private readonly project: Project,
    private readonly channel: Channel,
    private readonly database: AssetDatabase,
    private readonly imports: Imports,
    private readonly onCompiling: (compiling: boolean) => void,
  ) {}

  heard(broadcast: Broadcast): void {
    if (broadcast === 'programming:compile-start') {
      clearTimeout(this.running);
      // The broadcast of the end can be missed.
      this.running = setTimeout(() => this.end(), PATIENCE).unref();
      this.onCompiling(true);
    } else if (broadcast.startsWith('programming:')) this.end();
  }

  /** A compile ends by reloading the scene, which gives instances new uuids. */
  async idle(): Promise<void> {
    await poll(() => this.running === undefined, PATIENCE);
  }

  /** Does work that changes scripts, and waits for the compile that follows it. */
  async after(work: () => Promise<void>): Promise<void> {
    await this.idle();
    const before = this.finishedAt;
    await work();
    await poll(() => this.running !== undefined || this.finishedAt > before, LAG);
    await this.idle();
  }

  /** A document that is loaded against an older script loses the values of the newer properties. */
  async catchUpWithAll(): Promise<void> {
    await this.compile(
      this.project.assets.all().filter((asset) => isCode(asset.url) && this.imports.isStale(asset)),
    );
  }

  /** Creator silently ignores a class, or a property, that it has not compiled. False if one stays unknown. */
  async knows(classes: ClassInfo[]): Promise<boolean> {
    if (classes.length === 0) return true;
    for (const { script } of classes) if (script) await this.catchUp(script.uuid);
    const known = await poll(async () => {
      await this.idle();
      const registered = new Set((await this.channel.ask('scene/query-components')).map(({ cid }) => cid));
      return classes.every(({ id }) => registered.has(id));
    }, LAG);
    return known === true;
  }

  private async catchUp(uuid: string): Promise<void> {
    const asset = this.project.assets.byUuid(uuid);
    if (!asset) return;
    if (this.imports.isStale(asset)) return this.compile([asset]);
    // The compile begins a moment after the import.
    const importedAt = this.imports.timeOf(uuid);
    await poll(() => this.finishedAt >= importedAt || this.running, importedAt + LAG - Date.now());
  }

  private async compile(scripts: Asset[]): Promise<void> {
    if (scripts.length === 0) return;
    const startedAt = Date.now();
    await this.after(async () => {
      for (const { url } of scripts) await this.database.refresh(url);
    });
    for (const { uuid } of scripts) this.imports.note(uuid, startedAt);
  }

  private end(): void {
    clearTimeout(this.running);
    this.running = undefined;
    this.finishedAt = Date.now();
    this.onCompiling(false);
  }
}
