import type { Broadcast } from '../bridge';
import { changedSince } from './imports';
import type { Session } from './session';

/** Notes the state of a document whenever the person opens or saves one. */
export class Watcher {
  private queue: Promise<void> = Promise.resolve();
  private paused = false;
  private inherited: string[] = [];

  constructor(private readonly session: Session) {}

  heard(broadcast: Broadcast, time: number): void {
    if (broadcast === 'scene:save') this.heardSave();
    else if (broadcast.startsWith('scene:')) this.session.view.forget();
    if (this.paused || (broadcast !== 'scene:ready' && broadcast !== 'scene:save')) return;
    this.enqueue(() => this.note(broadcast, time));
  }

  /** The next `scene:ready` of a document that was open before we were does not mean that its file was read. */
  inherit(): void {
    this.enqueue(async () => {
      this.inherited = (await this.session.view.held()).map(({ uuid }) => uuid);
    });
  }

  /** Without a note, the document is judged more warily when it is next needed. */
  private enqueue(note: () => Promise<void>): void {
    this.queue = this.queue.then(note).catch(() => undefined);
  }

  /** The person may have edited and saved, which leaves no mark. Our own save changes no content. */
  private heardSave(): void {
    if (!this.session.documents.saving) this.session.view.forgetContent();
  }

  idle(): Promise<void> {
    return this.queue;
  }

  /** A write keeps its own notes, and what the editor holds meanwhile is half of that write. */
  async pausedFor<Result>(write: () => Promise<Result>): Promise<Result> {
    await this.queue;
    this.paused = true;
    try {
      return await write();
    } finally {
      this.paused = false;
    }
  }

  private async note(broadcast: Broadcast, time: number): Promise<void> {
    const { view, documents, baselines, channel, imports } = this.session;
    view.forget();
    const asset = await documents.front();
    const held = (await view.held()).map(({ uuid }) => uuid);
    baselines.keepOnly(held);
    this.inherited = this.inherited.filter((uuid) => held.includes(uuid));
    if (!asset) return;
    const live = await view.live(asset);
    const known = this.inherited.includes(asset.uuid) ? baselines.of(asset, live) : baselines.get(asset.uuid);
    if (broadcast === 'scene:ready' && known) {
      // It also comes after a compile and on leaving prefab mode, when the file was not read again.
      const reloaded =
        known.file.text !== baselines.fileOf(asset)?.text && !baselines.diskChanged(asset, live);
      if (!reloaded) return;
    }
    const edited = await channel.ask('scene/query-dirty');
    const ofTheFile =
      !changedSince(asset.path, time) && (broadcast === 'scene:save' || !imports.isStale(asset));
    const baseline = baselines.record(asset, live, ofTheFile);
    if (edited) baseline.untouched = undefined;
  }
}
