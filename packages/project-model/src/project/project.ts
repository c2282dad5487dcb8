import { resolve } from 'node:path';
import { AssetIndex } from '../assets/asset-index';
import type { ClassRegistry } from '../classes/types';
import type { CocosDocument } from '../documents/document';
import { Disk } from '../files/disk';
import { Overlay } from '../files/overlay';
import type { FileSource } from '../files/source';
import { ReferenceGraph } from '../references/reference-graph';
import { ProjectClasses } from '../scripts/project-classes';
import { ScriptSources } from '../scripts/sources';
import { ProjectSettings } from '../settings/project-settings';
import { DocumentStore } from './document-store';
import { ModelStore } from './model-store';

/** A project folder, or any other source of its files. Nothing is read until it is asked for. */
export class Project {
  readonly files: FileSource;
  readonly root: string;
  readonly assets: AssetIndex;
  readonly classes: ClassRegistry;
  readonly settings: ProjectSettings;
  readonly scripts: ScriptSources;
  readonly references: ReferenceGraph;
  readonly models: ModelStore;
  readonly documents: DocumentStore;

  /** `like` is a project that differs only in what its documents hold, and lends all the rest. */
  constructor(source: string | FileSource, like?: Project) {
    this.files = typeof source === 'string' ? new Disk(resolve(source)) : source;
    this.root = this.files.root;
    this.settings = like?.settings ?? new ProjectSettings(this.files);
    this.assets = like?.assets ?? new AssetIndex(this.files);
    this.scripts = like?.scripts ?? new ScriptSources(this.files, this.assets, this.settings);
    this.classes = like?.classes ?? new ProjectClasses(this);
    this.models = like?.models ?? new ModelStore(this.files, this.assets);
    this.documents = new DocumentStore(this.files, this.assets, this.models);
    this.references = new ReferenceGraph(this);
  }

  /** Says that the disk may have changed: each file is checked again when it is next needed. */
  refresh(): void {
    this.files.refresh();
  }

  /** The project as it would be with these texts, by path, in new or existing files. */
  withFiles(texts: Iterable<readonly [path: string, text: string]>): Project {
    return new Project(new Overlay(this.files, new Map([...texts].map(([path, text]) => [path, { text }]))));
  }

  /** The project as it would be with other versions of its scenes and prefabs. */
  withDocuments(documents: Iterable<CocosDocument>): Project {
    const files = new Map(
      [...documents].map((document) => [this.assets.byUrl(document.url)?.path ?? '', document]),
    );
    return files.size === 0 ? this : new Project(new Overlay(this.files, files), this);
  }
}
