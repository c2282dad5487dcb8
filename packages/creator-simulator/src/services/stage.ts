import { randomUUID } from 'node:crypto';
import { basename } from 'node:path/posix';
import type { AssetDatabase } from '../assets/database';
import { internalText, SCENE_TEMPLATE } from '../assets/internal';
import { broadcast } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { raiseDialog } from '../editor/dialogs';
import { log } from '../editor/logger';
import { Selection } from '../editor/selection';
import { isOn } from '../editor/switches';
import { LiveDocument } from '../scene/document';

type Mode = 'general' | 'prefab' | 'animation' | 'preview' | '';

/** The documents that the Scene panel holds: the current one, a parked scene, and background tabs. */
export class Stage {
  /** In the order opened. Without tabs: one scene, and perhaps a prefab in front of it. */
  documents: LiveDocument[] = [];
  ready = false;
  overlay: 'animation' | 'preview' | undefined;
  private focused: LiveDocument | undefined;
  private isUnnamed = false;
  private readonly savedPrefabs = new Set<string>();

  constructor(
    readonly assets: AssetDatabase,
    readonly multiTab: boolean,
  ) {}

  get current(): LiveDocument {
    if (!this.focused) throw new Error('The scene is not ready');
    return this.focused;
  }

  get mode(): Mode {
    if (!this.focused) return '';
    return this.overlay ?? (this.focused.isPrefab ? 'prefab' : 'general');
  }

  /** What `query-current-scene` answers. It is empty for a moment after a prefab has opened. */
  get currentUuid(): string {
    if (!this.mode || this.isUnnamed) return '';
    return ((isOn('prefabModeNamesScene') && this.lastScene) || this.current).uuid;
  }

  /** The scene that `query-scene-json` describes: behind a prefab, the parked one. */
  get lastScene(): LiveDocument | undefined {
    return this.current.isPrefab ? this.documents.findLast((document) => !document.isPrefab) : this.current;
  }

  urlOf(document: LiveDocument): string | undefined {
    return this.assets.find(document.uuid)?.url;
  }

  nameOf(document: LiveDocument): string {
    return basename(this.urlOf(document) ?? 'Untitled');
  }

  openUntitled(): void {
    const text = internalText(SCENE_TEMPLATE) ?? '';
    this.show(new LiveDocument(randomUUID(), text, this.assets), this.multiTab ? this.documents : []);
  }

  async leaveForUntitled(): Promise<boolean> {
    if (!this.multiTab && !(await this.mayLeave(this.documents))) return false;
    this.switchTo(() => this.openUntitled());
    return true;
  }

  async open(uuid: string): Promise<void> {
    const importer = this.assets.find(uuid)?.meta.importer;
    if (this.assets.text(uuid) === undefined || (importer !== 'scene' && importer !== 'prefab')) {
      log('error', `Open scene failed: the asset ${uuid} cannot be found`);
      return;
    }
    const held = this.documents.find((document) => document.uuid === uuid);
    if (held && (this.multiTab || (held.isPrefab && held === this.focused))) {
      if (held !== this.focused) this.switchTo(() => this.show(held, this.documents));
      return;
    }
    const staying = this.documents.filter((document) =>
      this.multiTab ? document.dirty || this.urlOf(document) : importer === 'prefab' && !document.isPrefab,
    );
    if (!(await this.mayLeave(this.documents.filter((document) => !staying.includes(document))))) return;
    this.switchTo(() =>
      this.show(new LiveDocument(uuid, this.assets.text(uuid) ?? '', this.assets), staying),
    );
  }

  async close(document: LiveDocument): Promise<boolean> {
    if (!(await this.mayLeave([document]))) return false;
    const others = this.documents.filter((other) => other !== document);
    // Seen on real Creator: the scene behind a saved prefab can come back dirty.
    if (this.savedPrefabs.delete(document.uuid) && !this.multiTab) {
      for (const other of others) if (other.holdsInstanceOf(document.uuid)) other.undoPosition++;
    }
    if (document !== this.focused) {
      this.documents = others;
      return true;
    }
    this.switchTo(() => {
      const next = others.at(-1);
      this.documents = others;
      if (!next) return this.openUntitled();
      next.reload();
      this.show(next, others);
    });
    return true;
  }

  async save(document: LiveDocument, asNew: boolean = false): Promise<string | true | undefined> {
    const asset = this.assets.find(document.uuid);
    if (!asset || asNew) {
      await raiseDialog('save-as', this.nameOf(document), ['Cancel']);
      return undefined;
    }
    await this.assets.resumed;
    this.assets.write(asset.url, document.serialize());
    document.savedPosition = document.undoPosition;
    if (document.isPrefab) this.savedPrefabs.add(document.uuid);
    broadcast('scene:save', document.uuid);
    return document.isPrefab || document.uuid;
  }

  /** Asks about each dirty document. False when the person cancels. */
  async mayLeave(documents: LiveDocument[]): Promise<boolean> {
    for (const document of documents.filter((one) => one.dirty)) {
      const answer = await raiseDialog('unsaved-changes', this.nameOf(document), [
        'Save',
        "Don't Save",
        'Cancel',
      ]);
      if (answer === 'Cancel' || (answer === 'Save' && !(await this.save(document)))) return false;
    }
    return true;
  }

  reload(affected: (document: LiveDocument) => boolean = () => true): void {
    for (const document of this.documents.filter(affected)) document.reload();
  }

  setOverlay(overlay: Stage['overlay']): void {
    if (overlay === 'animation') broadcast('scene:animation-start');
    else if (this.overlay === 'animation') broadcast('scene:animation-end');
    this.overlay = overlay;
    broadcast('scene:change-mode', this.mode);
  }

  /** The reply goes out while the old document is still the current one. */
  private switchTo(load: () => void): void {
    this.ready = false;
    broadcast('scene:close');
    later(DELAY.open, () => {
      try {
        load();
      } finally {
        this.ready = true;
      }
    });
  }

  private show(document: LiveDocument, kept: LiveDocument[]): void {
    this.documents = kept.includes(document) ? kept : [...kept, document];
    this.focused = document;
    this.overlay = undefined;
    this.ready = true;
    this.isUnnamed = document.isPrefab;
    later(DELAY.treeUpdate, () => {
      this.isUnnamed = false;
    });
    Selection.clear('node');
    broadcast('scene:change-mode', this.mode);
    broadcast('scene:ready', document.uuid);
  }
}
