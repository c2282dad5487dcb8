import { ASSETS_URL, isUnder } from '../assets/paths';
import type { IndexProblem } from '../assets/types';
import type { CocosDocument } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { isJsonObject, type JsonObject } from '../json';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { holdsSavedData, isDocumentAsset } from '../kinds/registry';
import { elementOwners } from '../prefabs/owners';
import { fieldOf, type InstanceRecord, recordsOf } from '../prefabs/records';
import { pinned } from '../prefabs/twins';
import type { Project } from '../project/project';
import { ScriptFacts } from '../scripts/script-facts';
import { CLICK_EVENT } from '../tree/events';
import type { PrefabSource } from '../tree/expand';
import { SceneTree } from '../tree/scene-tree';
import { ElementChecker, looksLikeBareReference } from './elements';
import type { Fault, Finding } from './finding';
import { HandlerChecker, mayBreakHandler } from './handlers';
import { fileIdFaults, instanceFaults, staleFaults } from './structure';

/** Takes the findings of one file. They hold on to its whole tree, so keep only what is made of them. */
export type FindingSink = (findings: Finding[], nameOf: (type: string) => string | undefined) => void;

export interface CheckResult {
  /** By the url of a prefab: the documents that hold an instance of it. */
  users: Map<string, string[]>;
  /** How many scenes, prefabs and other saved assets were read. */
  files: number;
  /** Scripts that are empty or do not parse, so that what depends on their content was not checked. */
  unreadScripts: string[];
  /** How many instances are of a model that has not been imported. */
  unseenModels: number;
  /** Symbolic links, whose content counts as present and is not checked. */
  links: string[];
}

/** Finds what is broken under `assets/`. Extensions' assets count as present, and are not checked. */
export function checkProject(
  project: Project,
  sink: FindingSink,
  /** Only the files at or under this url. */
  under: string = ASSETS_URL,
): CheckResult {
  const inScope = ({ url }: { url: string }): boolean => isUnder(url, ASSETS_URL) && isUnder(url, under);
  const links = project.assets.problems().filter((problem) => problem.kind === 'symlink' && inScope(problem));
  const problems = project.assets.problems().filter(({ kind, linked }) => kind !== 'symlink' && !linked);
  const checker = new FileChecker(project);
  const nameOf = (type: string): string | undefined => checker.scripts.nameOf(type);
  sink(problems.filter(inScope).map(metaFinding), nameOf);
  const unimported = problems.filter(
    ({ kind, url }) =>
      ['missing_meta', 'unreadable_meta', 'meta_case'].includes(kind) && project.assets.fileAt(url),
  );
  const files = [...project.assets.all(), ...unimported.map(standIn)].filter(
    (asset) => !isFolder(asset) && holdsSavedData(asset.url) && inScope(asset),
  );
  for (const asset of files) {
    const faults = checker.check(asset);
    sink(
      faults.map((fault) => ({ ...fault, asset: asset.url })),
      nameOf,
    );
  }
  const { scripts, users, unseenModels } = checker;
  return {
    users,
    files: files.length,
    unreadScripts: [...scripts.unread],
    unseenModels,
    links: links.map(({ url }) => url),
  };
}

/** A file with no meta is still worth reading. */
function standIn({ url, path }: IndexProblem): Asset {
  return { uuid: '', url, path, importer: '', type: '', origin: 'project', userData: {}, subAssets: [] };
}

function metaFinding({ kind, url: asset, uuid, message }: IndexProblem): Finding {
  // Creator leaves such metas beside the images that it bakes, and fills them in when it next imports.
  if (kind === 'unreadable_meta' && message.endsWith('has no uuid.'))
    return { kind: 'missing_meta', warning: true, asset, message };
  if (kind === 'unreadable_meta' || kind === 'unreadable') return { kind: 'unreadable', asset, message };
  if (kind === 'duplicate_uuid') return { kind, asset, uuid, message };
  return { kind: kind === 'orphan_meta' ? kind : 'missing_meta', warning: true, asset, message };
}

class FileChecker {
  readonly scripts: ScriptFacts;
  /** By the url of a prefab: the documents that hold an instance of it. */
  readonly users = new Map<string, string[]>();
  unseenModels = 0;
  private readonly elements: ElementChecker;
  private readonly handlers: HandlerChecker;
  private readonly prefabs = pinned((uuid) => this.readablePrefab(uuid));

  constructor(private readonly project: Project) {
    this.scripts = new ScriptFacts(project);
    this.elements = new ElementChecker(project, this.scripts);
    this.handlers = new HandlerChecker(project, this.scripts);
  }

  check(asset: Asset): Fault[] {
    try {
      if (isDocumentAsset(asset)) return this.checkDocument(this.project.documents.read(asset, false));
      const content = parseJsonText(
        this.project.files.requireBytes(asset.path as string, asset.url).toString(),
        asset.url,
      );
      return this.elements.check([content].flat().map((item) => (isJsonObject(item) ? item : {})));
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      return [{ kind: 'unreadable', message: error.message }];
    }
  }

  private checkDocument(document: CocosDocument): Fault[] {
    const inElements = this.elements.check(document.elements);
    const used = new Set<string>();
    let tree: SceneTree;
    try {
      tree = new SceneTree(document, this.prefabsInto(used), document, { anonymous: true });
    } catch (error) {
      if (!(error instanceof ModelError) || error.code !== 'UNREADABLE_FILE') throw error;
      const kind = document.kind === 'prefab' || used.size > 0 ? 'malformed_prefab' : 'unreadable';
      return [{ kind, message: error.message }, ...inElements];
    }
    for (const url of used) {
      if (!this.users.has(url)) this.users.set(url, []);
      this.users.get(url)?.push(document.url);
    }
    const { types } = this.elements;
    const hasInstances = types.has('cc.PrefabInstance');
    const records = hasInstances || types.has('cc.TargetOverrideInfo') ? recordsOf(tree) : [];
    const owners = inElements.length > 0 ? elementOwners(tree, records) : undefined;
    const hasEvents = types.has(CLICK_EVENT) || records.some(mayBreakHandler);
    const faults = [
      ...inElements.map((fault) => ({ ...fault, ...owners?.get(fault.element) })),
      ...records
        .map((record) => this.overrideFault(document.elements, record))
        .filter((fault) => fault !== undefined),
      ...(hasInstances ? instanceFaults(tree) : []),
      ...(document.kind === 'prefab' ? fileIdFaults(tree) : []),
      ...staleFaults(tree, records),
      ...(hasEvents ? this.handlers.check(tree, records) : []),
    ];
    if (faults.length > 0) tree.identify(tree.root);
    return faults;
  }

  private overrideFault(elements: readonly JsonObject[], record: InstanceRecord): Fault | undefined {
    const { kind, subject, element, path } = record;
    const value = elements[element]?.value;
    if (kind !== 'property' || !subject || path.length > 2 || !looksLikeBareReference(value))
      return undefined;
    const field = fieldOf(record);
    const declared = this.scripts.classOf(subject.type)?.fields[field];
    const fault = declared && this.elements.mismatch(value, declared);
    return fault && { ...fault, object: subject, field };
  }

  private prefabsInto(used: Set<string>): PrefabSource {
    return (uuid) => {
      const prefab = this.prefabs(uuid);
      if (typeof prefab !== 'string') used.add(prefab.url);
      else if (prefab !== 'missing') this.unseenModels++;
      return prefab;
    };
  }

  /** A prefab that cannot be read is a finding of its own, and does not keep its users from being checked. */
  private readablePrefab(uuid: string): ReturnType<PrefabSource> {
    try {
      return this.project.documents.prefabs(uuid);
    } catch (error) {
      if (error instanceof ModelError) return 'missing';
      throw error;
    }
  }
}
