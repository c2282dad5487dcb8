import { resolve } from 'node:path';
import { ProjectAssets } from '../assets/asset-index';
import type { AssetIndex } from '../assets/types';
import { ProjectClasses } from '../classes/registry';
import type { ClassRegistry } from '../classes/types';
import { DocumentStore } from '../documents/document-store';
import { ReferenceGraph } from '../references/reference-graph';
import { ScriptSources } from '../scripts/sources';
import { ProjectSettings } from './settings';

/** A project folder. Nothing is read until it is asked for. */
export class Project {
  readonly root: string;
  epoch = 0;
  readonly assets: AssetIndex;
  readonly classes: ClassRegistry;
  readonly settings: ProjectSettings;
  readonly scripts: ScriptSources;
  readonly references: ReferenceGraph;
  readonly documents: DocumentStore;

  constructor(root: string) {
    this.root = resolve(root);
    this.settings = new ProjectSettings(this.root, this);
    this.assets = new ProjectAssets(this.root, this);
    this.documents = new DocumentStore(this);
    this.scripts = new ScriptSources(this.assets, this);
    this.classes = new ProjectClasses(this);
    this.references = new ReferenceGraph(this);
  }

  /** Says that the disk may have changed: each file is checked again when it is next needed. */
  refresh(): void {
    this.epoch++;
  }
}
