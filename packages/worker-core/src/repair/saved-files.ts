import { type Change, Refusal } from '@cocos-mcp/contract';
import { attempt, isJsonObject, type JsonObject, ModelError, type Project } from '@cocos-mcp/project-model';
import { isUnder } from '@cocos-mcp/project-model/assets';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { type CocosDocument, parseJsonText, rewriteJsonText } from '@cocos-mcp/project-model/documents';
import {
  type Asset,
  holdsSavedData,
  isDocumentAsset,
  isFolder,
  isSerialized,
} from '@cocos-mcp/project-model/kinds';
import { elementOwners, pinned, recordsOf } from '@cocos-mcp/project-model/prefabs';
import { type Correction, withElements } from '@cocos-mcp/project-model/repair';
import { type PrefabSource, SceneTree } from '@cocos-mcp/project-model/tree';
import { blindSpotsOf, causesOf, unsearched } from '../assets/blind-spots';
import { replaceStep } from '../assets/content-steps';
import { ownEntry } from '../assets/entries';
import { distinct } from '../lists';
import { type OpenDocument, openDocument } from '../lookup/documents';
import { subjectOf } from '../manifest/changes';
import { propertyName } from '../manifest/overrides';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { DocumentStep } from '../scene/document-step';
import { orphansBetween, orphanWarnings } from '../scene/orphans';

export interface SavedDocument extends OpenDocument {
  /** What a repair starts from. */
  source: SceneTree;
  /** The file, where the editor's copy has moved on from it. */
  behind?: SceneTree;
}

/** The files of one scope that a repair looks through, and the steps that it makes of them. */
export class SavedFiles {
  /** One line for each file that had to be passed over. */
  readonly warnings: Set<string>;

  constructor(
    private readonly context: ActionContext,
    private readonly scope: string,
    /** The project with the scripts of a rename. That must reach every file, so it refuses where a repair would warn. */
    private readonly renamed?: Project,
  ) {
    const unread = blindSpotsOf(context.project).filter(
      (asset) => isUnder(asset.url, scope) && holdsSavedData(asset),
    );
    const causes = [...unsearched(context.project, scope), ...causesOf(unread)];
    this.warnings = new Set(causes.map((cause) => `Not repaired: ${cause}`));
  }

  /**
   * The scenes and prefabs that hold one of the marks. An editor drops the fields that a script no longer
   * declares when it loads a document, so the file is the source unless a person has edited it since.
   */
  async documents(marks: string[]): Promise<SavedDocument[]> {
    const { project, host } = this.context;
    const loaded = new Set((await host.assets.loaded()).map(({ url }) => url));
    const found: SavedDocument[] = [];
    for (const asset of this.assets(isDocumentAsset)) {
      await this.unlessBroken(async () => {
        if (!loaded.has(asset.url) && !holdsMark(project, asset, marks)) return;
        const opened = await openDocument(this.context, asset);
        const file = project.documents.saved(asset);
        const edited = file !== opened.tree && revisionOf(file) !== revisionOf(opened.tree);
        found.push({ ...opened, source: edited ? opened.tree : file, behind: edited ? file : undefined });
      });
    }
    return found;
  }

  /** `change` describes the correction; each entry of the manifest adds a place to it. */
  async steps(correction: Correction, change: Omit<Change, 'kind'>): Promise<WriteStep[]> {
    const steps: WriteStep[] = [];
    if (this.renamed) this.requireReachable(correction);
    for (const asset of this.assets((each) => isSerialized(each.url) && holdsSavedData(each))) {
      await this.unlessBroken(async () => {
        const content = correctedText(this.context.project, asset, correction);
        const entry = content !== undefined && ownEntry(this.context.project, asset.url);
        if (entry) steps.push(await replaceStep(this.context, entry, Buffer.from(content)));
      });
    }
    const planned = new Map<string, CocosDocument>();
    const documents = await this.documents(correction.marks);
    for (const { asset, source, behind } of documents) {
      const after = corrected(source, correction);
      if (after !== source.document) planned.set(asset.uuid, after);
      else if (behind && corrected(behind, correction) !== behind.document) throw onlyInFile(asset);
    }
    const repaired = (this.renamed ?? this.context.project).withDocuments(planned.values());
    for (const document of documents) {
      if (planned.has(document.asset.uuid)) steps.push(this.documentStep(document, repaired, change));
    }
    return steps;
  }

  /** Files with no meta, behind a link or in an extension are never written. */
  private requireReachable(correction: Correction): void {
    const { project } = this.context;
    const { assets } = project;
    const others = [
      ...[...assets.all(), ...assets.linked()].filter(({ origin }) => origin !== 'project'),
      ...assets.problems('missing_meta', 'unreadable_meta'),
    ];
    const stuck = others.find(
      (file) => holdsSavedData(file) && correctedText(project, file, correction) !== undefined,
    );
    if (!stuck) return;
    throw new Refusal(
      'PATH_OUTSIDE_PROJECT',
      `${stuck.url} would have to change too, but it is read-only or has no meta.`,
      'asset_edit refresh imports a file that has no meta.',
    );
  }

  private documentStep(document: SavedDocument, planned: Project, change: Omit<Change, 'kind'>): WriteStep {
    const { project } = this.context;
    const { source, asset } = document;
    const after = planned.documents.read(asset);
    const owners = elementOwners(source, recordsOf(source));
    const places = after.elements.flatMap((element, index): Change[] => {
      const before = source.document.elements[index] as JsonObject;
      if (element === before) return [];
      const { object, field = Object.keys(before).find((key) => before[key] !== element[key]) } =
        owners.get(index) ?? {};
      const property =
        object && field && !/^__type__$|^_prefab$/.test(field)
          ? propertyName(project, object, field)
          : undefined;
      return [{ kind: 'set', ...(object && subjectOf(project, object)), property, ...change }];
    });
    const orphans = orphansBetween(planned, source, treeOfPlan(after, pinned(planned.documents.prefabs)));
    const step = new DocumentStep(this.context, document, after, {
      summary: [...distinct(places), ...orphans],
      planned,
    });
    step.warnings.push(...orphanWarnings(orphans));
    return step;
  }

  private assets(wanted: (asset: Asset) => boolean): Asset[] {
    const { assets } = this.context.project;
    return assets
      .all()
      .filter((asset) => !isFolder(asset) && isUnder(asset.url, this.scope) && wanted(asset));
  }

  private async unlessBroken(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof ModelError) || this.renamed) throw error;
      this.warnings.add(`Not repaired: ${error.message}`);
    }
  }
}

type SavedFile = Pick<Asset, 'url' | 'path'>;

function holdsMark({ files }: Project, asset: SavedFile, marks: string[]): boolean {
  const bytes = files.requireBytes(asset.path as string, asset.url);
  return marks.some((mark) => bytes.includes(mark));
}

function corrected(tree: SceneTree, correction: Correction): CocosDocument {
  return withElements(tree.document, correction.apply(tree.document.elements, tree));
}

function correctedText(project: Project, asset: SavedFile, correction: Correction): string | undefined {
  if (!holdsMark(project, asset, correction.marks)) return undefined;
  const text = project.files.requireUtf8(asset.path as string, asset.url);
  const before = parseJsonText(text, asset.url);
  const elements = [before].flat();
  if (!elements.every(isJsonObject)) return undefined;
  const after = correction.apply(elements, undefined, project.assets.byUrl(asset.url));
  if (after.every((element, index) => element === elements[index])) return undefined;
  return rewriteJsonText(text, before, Array.isArray(before) ? after : (after[0] as JsonObject));
}

/** A replaced prefab may turn out to contain the document itself. */
function treeOfPlan(document: CocosDocument, prefabs: PrefabSource): SceneTree {
  const tree = attempt(() => new SceneTree(document, prefabs));
  if (!(tree instanceof ModelError)) return tree;
  throw new Refusal('PREFAB_RULE', `After this repair, ${tree.message}`, 'Limit it with under.');
}

function onlyInFile({ url }: Asset): Refusal {
  return new Refusal(
    'DOCUMENT_DIRTY',
    `${url} has values to repair in its file, and Creator's edited copy has dropped them. Saving would lose them.`,
    'Ask the person to close it without saving, or leave it out with under.',
  );
}
