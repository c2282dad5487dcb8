import { ASSETS_URL, isUnder } from '../assets/paths';
import type { IndexProblem } from '../assets/types';
import type { CocosDocument } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { isJsonObject, type JsonObject } from '../json';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { holdsSavedData, isDocumentAsset } from '../kinds/registry';
import { append, memoized } from '../maps';
import { elementOwners } from '../prefabs/owners';
import { recordsOf } from '../prefabs/records';
import { pinned } from '../prefabs/twins';
import type { Problem } from '../problem';
import type { Project } from '../project/project';
import { ScriptFacts } from '../scripts/script-facts';
import type { PrefabSource } from '../tree/expand';
import { SceneTree } from '../tree/scene-tree';
import { DOCUMENT_RULES, FILE_RULES, PROJECT_RULES, type ProblemOf, runRules } from './registry';
import type { FileInput } from './rule';

type Found = Problem<ProblemOf<typeof PROJECT_RULES | typeof FILE_RULES | typeof DOCUMENT_RULES>['kind']>;

/** A problem of one file, with how often the file has it. */
export type Counted = Found & { url: string; count: number };

/** Finds what is broken under `assets/`. Extensions' assets count as present, and are not checked. */
export class ProjectCheck {
  readonly scripts: ScriptFacts;
  /** By the url of a prefab: the documents that hold an instance of it. */
  readonly users = new Map<string, string[]>();
  /** The scenes, prefabs and other saved assets to read. */
  readonly files: Asset[];
  /** Symbolic links, whose content counts as present and is not checked. */
  readonly links: string[];
  /** How many instances are of a model that has not been imported. */
  unseenModels = 0;
  private readonly assetOf = memoized((uuid: string) => this.project.assets.byUuid(uuid));
  /** A prefab that cannot be read is a problem of its own, and does not keep its users from being checked. */
  private readonly prefabs = pinned((uuid) => {
    const prefab = attempt(() => this.project.documents.prefabs(uuid));
    return prefab instanceof ModelError ? 'missing' : prefab;
  });

  /** Only the files at or `under` a url. */
  constructor(
    readonly project: Project,
    private readonly under: string = ASSETS_URL,
  ) {
    const { assets } = project;
    this.scripts = new ScriptFacts(project);
    const inIndex = assets.problems().filter(this.inScope);
    this.links = inIndex.filter(({ kind }) => kind === 'symlink').map(({ url }) => url);
    const unimported = inIndex.filter(
      ({ kind, url }) =>
        ['missing_meta', 'unreadable_meta', 'meta_case'].includes(kind) && assets.fileAt(url),
    );
    this.files = [...assets.all(), ...unimported.map(standIn)].filter(
      (asset) => !isFolder(asset) && holdsSavedData(asset.url) && this.inScope(asset),
    );
  }

  /** Each holds on to its file's whole tree, so keep only what is made of it. */
  *problems(): Generator<Counted> {
    yield* counted(runRules(PROJECT_RULES, this).filter(this.inScope));
    for (const asset of this.files) {
      const found = attempt(() => this.inFile(asset));
      const problems: Found[] =
        found instanceof ModelError ? [{ kind: 'unreadable', message: found.message }] : found;
      yield* counted(problems.map((problem) => ({ ...problem, url: asset.url })));
    }
  }

  private readonly inScope = ({ url }: { url: string }): boolean =>
    isUnder(url, ASSETS_URL) && isUnder(url, this.under);

  private inFile(asset: Asset): Found[] {
    const { project, scripts, assetOf } = this;
    const document = isDocumentAsset(asset) ? project.documents.read(asset, false) : undefined;
    const elements = document?.elements ?? elementsOf(project, asset);
    const file = { project, scripts, assetOf, elements, byType: positionsByType(elements) };
    const inElements = runRules(FILE_RULES, file).sort((a, b) => Number(a.element) - Number(b.element));
    return document ? this.inDocument(document, file, inElements) : inElements;
  }

  private inDocument(document: CocosDocument, file: FileInput, inElements: Found[]): Found[] {
    const used = new Set<string>();
    const tree = attempt(
      () => new SceneTree(document, this.prefabsInto(used), document, { anonymous: true }),
    );
    if (tree instanceof ModelError) {
      if (tree.code !== 'UNREADABLE_FILE') throw tree;
      const kind = document.kind === 'prefab' || used.size > 0 ? 'malformed_prefab' : 'unreadable';
      return [{ kind, message: tree.message }, ...inElements];
    }
    for (const url of used) append(this.users, url, document.url);
    const hasRecords = file.byType.has('cc.PrefabInstance') || file.byType.has('cc.TargetOverrideInfo');
    const records = hasRecords ? recordsOf(tree) : [];
    const owners = inElements.length > 0 ? elementOwners(tree, records) : undefined;
    const problems = [
      ...inElements.map((problem) => ({ ...problem, ...owners?.get(Number(problem.element)) })),
      ...runRules(DOCUMENT_RULES, { ...file, tree, records }),
    ];
    if (problems.length > 0) tree.identify(tree.root);
    return problems;
  }

  private prefabsInto(used: Set<string>): PrefabSource {
    return (uuid) => {
      const prefab = this.prefabs(uuid);
      if (typeof prefab !== 'string') used.add(prefab.url);
      else if (prefab !== 'missing') this.unseenModels++;
      return prefab;
    };
  }
}

/** A file with no meta is still worth reading. */
function standIn({ url, path }: IndexProblem): Asset {
  return { uuid: '', url, path, importer: '', type: '', origin: 'project', userData: {}, subAssets: [] };
}

function elementsOf({ files }: Project, { path, url }: Asset): JsonObject[] {
  const content = parseJsonText(files.requireBytes(path as string, url).toString(), url);
  return [content].flat().map((item) => (isJsonObject(item) ? item : {}));
}

function positionsByType(elements: readonly JsonObject[]): Map<string, number[]> {
  const byType = new Map<string, number[]>();
  elements.forEach(({ __type__: type }, position) => {
    append(byType, typeof type === 'string' ? type : 'cc.Object', position);
  });
  return byType;
}

function counted(problems: (Found & { url: string })[]): Counted[] {
  const groups = new Map<string, Counted>();
  for (const problem of problems) {
    const key = [problem.kind, problem.url, problem.warning, problem.group ?? problem.message].join('\n');
    const first = groups.get(key);
    // A leftover of a deleted node has no place, so a repeat that has one says more.
    const shown = first && (first.object || !problem.object) ? first : problem;
    groups.set(key, { ...shown, count: (first?.count ?? 0) + 1 });
  }
  return [...groups.values()];
}
