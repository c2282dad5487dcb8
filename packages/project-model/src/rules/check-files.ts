import type { CocosDocument } from '../documents/document';
import { attempt, ModelError } from '../errors';
import type { JsonObject } from '../json';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { holdsSavedData, isDocumentAsset, isScript, isTypeScript } from '../kinds/registry';
import { append, memoized } from '../maps';
import { elementOwners } from '../prefabs/owners';
import { recordsOf } from '../prefabs/records';
import { pinned } from '../prefabs/twins';
import type { Project } from '../project/project';
import { ScriptFacts } from '../scripts/script-facts';
import type { PrefabSource } from '../tree/expand';
import { SceneTree } from '../tree/scene-tree';
import {
  ASSET_RULES,
  type CheckProblem,
  DOCUMENT_RULES,
  FILE_RULES,
  LAID_OUT_RULES,
  runRules,
  SCRIPT_RULES,
} from './registry';
import type { FileInput } from './rule';
import { elementsOf } from './saved-elements';
import { scriptSyntax } from './script-syntax';

export type Located = CheckProblem & { url: string };

/** JavaScript of this size is a library, and parsing it would be most of a check. */
const MAX_JAVASCRIPT_CHARACTERS = 100_000;

/** Runs the rules on single files of one version of a project. */
export class FileCheck {
  readonly scripts: ScriptFacts;
  /** By the url of a prefab: the documents that hold an instance of it. */
  readonly users = new Map<string, string[]>();
  /** How many instances are of a model that has not been imported. */
  unseenModels = 0;
  private readonly assetOf = memoized((uuid: string) => this.project.assets.byUuid(uuid));
  /** A prefab that cannot be read is a problem of its own, and does not keep its users from being checked. */
  private readonly prefabs = pinned((uuid) => {
    const prefab = attempt(() => this.project.documents.prefabs(uuid));
    return prefab instanceof ModelError ? 'missing' : prefab;
  });

  constructor(readonly project: Project) {
    this.scripts = new ScriptFacts(project);
  }

  /** Each holds on to its file's whole tree, so keep only what is made of it. */
  problemsIn(asset: Asset): Located[] {
    return located(asset.url, () => {
      if (isFolder(asset)) return runRules(ASSET_RULES, { ...this.input(), asset });
      if (isScript(asset.url)) return this.inScript(asset);
      if (isDocumentAsset(asset)) return this.inDocument(this.project.documents.read(asset, false));
      return holdsSavedData(asset)
        ? inElements(this.fileOf(elementsOf(this.project, asset)))
        : runRules(ASSET_RULES, { ...this.input(), asset });
    });
  }

  /** For a version of a document that our own editor made, whose links need no check. */
  problemsInTree(document: CocosDocument): Located[] {
    return located(document.url, () => this.inDocument(document, false));
  }

  private input(): Pick<FileCheck, 'project' | 'scripts'> {
    return { project: this.project, scripts: this.scripts };
  }

  private inScript({ url, userData }: Asset): CheckProblem[] {
    const { scripts } = this.project;
    const isLibrary = !isTypeScript(url) && Number(scripts.text(url)?.length) > MAX_JAVASCRIPT_CHARACTERS;
    if (isLibrary || userData.isPlugin) return [];
    const code = scripts.code(url);
    const syntax = scriptSyntax(this, url);
    return code && syntax.length === 0 ? runRules(SCRIPT_RULES, { ...this.input(), url, code }) : syntax;
  }

  private fileOf(elements: readonly JsonObject[]): FileInput {
    const byType = new Map<string, number[]>();
    elements.forEach(({ __type__: type }, position) => {
      append(byType, typeof type === 'string' ? type : 'cc.Object', position);
    });
    return { ...this.input(), assetOf: this.assetOf, elements, byType };
  }

  private inDocument(document: CocosDocument, withElements: boolean = true): CheckProblem[] {
    const file = this.fileOf(document.elements);
    const found = withElements ? inElements(file) : [];
    const used = new Set<string>();
    const tree = attempt(
      () => new SceneTree(document, this.prefabsInto(used), document, { anonymous: true }),
    );
    if (tree instanceof ModelError) {
      if (tree.code !== 'UNREADABLE_FILE') throw tree;
      const kind = document.kind === 'prefab' || used.size > 0 ? 'malformed_prefab' : 'unreadable';
      return [{ kind, message: tree.message }, ...found];
    }
    for (const url of used) append(this.users, url, document.url);
    const hasRecords = file.byType.has('cc.PrefabInstance') || file.byType.has('cc.TargetOverrideInfo');
    const records = hasRecords ? recordsOf(tree) : [];
    const owners = found.length > 0 ? elementOwners(tree, records) : undefined;
    const problems = [
      ...found.map((problem) => ({ ...problem, ...owners?.get(Number(problem.element)) })),
      ...runRules(DOCUMENT_RULES, { ...file, tree, records }),
      ...(withElements ? runRules(LAID_OUT_RULES, { ...file, tree, records }) : []),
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

function inElements(file: FileInput): CheckProblem[] {
  return runRules(FILE_RULES, file).sort((a, b) => (a.element ?? 0) - (b.element ?? 0));
}

function located(url: string, find: () => CheckProblem[]): Located[] {
  const found = attempt(find);
  if (found instanceof ModelError) return [{ kind: 'unreadable', message: found.message, url }];
  return found.map((problem) => ({ ...problem, url }));
}

/** A file with no meta is still worth reading. */
export function standIn({ url, path }: Pick<Asset, 'url' | 'path'>): Asset {
  return { uuid: '', url, path, importer: '', type: '', origin: 'project', userData: {}, subAssets: [] };
}

export type Counted = Located & { count: number };

/** Repeats within a file become one problem, with how often the file has it. */
export function counted(problems: Located[]): Counted[] {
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
