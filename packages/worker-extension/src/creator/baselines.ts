import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { differences, overlap, revisionOf } from '@cocos-mcp/project-model/compare';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { changedSince } from './imports';

export interface Baseline {
  /** The file as the editor loaded or saved it. */
  file: CocosDocument;
  /** The live copy before anybody had edited it, if that was seen. It can differ harmlessly from the file. */
  untouched?: CocosDocument;
  /** One of our own writes may be in the live copy and not on disk. */
  unsavedWrite?: boolean;
  /** Saving a prefab marks the documents that use it as dirty, which is no edit of the person's. */
  refreshedByUs?: boolean;
}

/** Remembers what each loaded document was loaded from, which Creator does not tell. */
export class Baselines {
  private readonly known = new Map<string, Baseline>();

  constructor(
    private readonly project: Project,
    private readonly editorStartedAt: number,
  ) {}

  get(uuid: string): Baseline | undefined {
    return this.known.get(uuid);
  }

  keepOnly(uuids: readonly string[]): void {
    for (const uuid of this.known.keys()) if (!uuids.includes(uuid)) this.known.delete(uuid);
  }

  forget(uuid: string): void {
    this.known.delete(uuid);
  }

  /** The editor has just loaded or saved the document. Unless `ofTheFile`, what it has may be an older version. */
  record(asset: Asset, live: CocosDocument, ofTheFile: boolean): Baseline {
    const baseline = { file: (ofTheFile && this.fileOf(asset)) || live, untouched: live };
    this.known.set(asset.uuid, baseline);
    return baseline;
  }

  /** A document that was open before we were can only be trusted with a file that is older than the editor. */
  of(asset: Asset, live: CocosDocument): Baseline {
    const known = this.get(asset.uuid);
    if (known) return known;
    const baseline = this.record(asset, live, !changedSince(asset.path, this.editorStartedAt));
    baseline.untouched = undefined;
    return baseline;
  }

  /** Whether the live copy holds something that closing it would lose. */
  hasEdits(asset: Asset, live: CocosDocument): boolean {
    const { file, untouched } = this.of(asset, live);
    return !this.isLoadOf(live, untouched ?? file);
  }

  /** Whether a live copy differs from the document only in what loading changes. */
  isLoadOf(live: CocosDocument, file: CocosDocument): boolean {
    // Opening a scene for the first time can change its ambient colours.
    return differences(this.tree(live), this.tree(file)).every(
      ({ key, path }) => key === 'root' && path?.[1] === 'ambient',
    );
  }

  /** Whether the file holds something that saving would lose. A background tab has no `live` to show. */
  diskChanged(asset: Asset, live: CocosDocument | undefined): boolean {
    const baseline = live ? this.of(asset, live) : this.get(asset.uuid);
    const file = this.fileOf(asset);
    if (!file) return true;
    if (!baseline || file.text === baseline.file.text) return false;
    const [was, now] = [this.tree(baseline.file), this.tree(file)];
    if (revisionOf(was) !== revisionOf(now)) {
      if (!this.hasTakenIn(live ?? baseline.file, was, now)) return true;
      baseline.untouched = undefined;
    }
    baseline.file = file;
    return false;
  }

  /** Nothing when the file is gone or unreadable, as it is in the middle of a merge. */
  fileOf(asset: Asset): CocosDocument | undefined {
    const file = attempt(() => this.project.documents.read(asset));
    return file instanceof ModelError ? undefined : file;
  }

  private hasTakenIn(live: CocosDocument, was: SceneTree, now: SceneTree): boolean {
    const tree = this.tree(live);
    if (revisionOf(tree) === revisionOf(now)) return true;
    const changed = differences(was, now, { strict: true });
    // The overrides of a model that was never imported show in no tree, and only the revision tells of them.
    if (changed.length === 0)
      return now.nodes().every((node) => (node.instance?.content ?? 'expanded') === 'expanded');
    return overlap(differences(tree, now, { strict: true }), changed).length === 0;
  }

  private tree(document: CocosDocument): SceneTree {
    return this.project.documents.tree(document);
  }
}
