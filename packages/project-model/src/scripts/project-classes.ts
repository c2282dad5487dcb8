import { posix } from 'node:path';
import type { Class } from '@babel/types';
import { LRUCache } from 'lru-cache';
import type { AssetIndex } from '../assets/asset-index';
import { engineClass, engineClasses, engineClassesNamed, engineEnum } from '../classes/engine';
import type { ClassInfo, ClassRegistry } from '../classes/types';
import { type FileSource, oncePerEpoch } from '../files/source';
import type { ProjectSettings } from '../settings/project-settings';
import { uuidOfClassId } from '../uuid';
import { ScriptClasses } from './script-classes';
import type { ScriptSources } from './sources';

interface ProjectParts {
  files: FileSource;
  assets: AssetIndex;
  scripts: ScriptSources;
  settings: ProjectSettings;
}

/** These outlive a refresh, so each rename would add to them for good. */
const NAME_LIMIT = { maxSize: 100_000, sizeCalculation: () => 1 };
/** A `ccclass` that is renamed, or given more than a plain string. */
const COMPUTED_NAME = /ccclass\s*(:|\((?!\s*(['"])[^'"\\]*\2\s*\)))/;

export class ProjectClasses implements ClassRegistry {
  private readonly scriptEnums = new LRUCache<string, Record<string, number>>(NAME_LIMIT);
  /** The script in which each data class was last seen. */
  private readonly homes = new LRUCache<string, string>(NAME_LIMIT);
  private readonly read: () => ScriptClasses;
  private readonly answers: () => Map<string, ClassInfo[]>;

  constructor(private readonly project: ProjectParts) {
    this.read = oncePerEpoch(
      project.files,
      () => new ScriptClasses(project.scripts, project.assets, this.scriptEnums),
    );
    this.answers = oncePerEpoch(project.files, () => new Map());
  }

  byId(id: string): ClassInfo | undefined {
    return engineClass(id) ?? this.remembered(`id ${id}`, () => this.scriptClassesById(id))[0];
  }

  find(name: string): ClassInfo[] {
    const engine = engineClassesNamed(name);
    if (engine.length > 0 && name.includes('.')) return engine;
    return this.remembered(`name ${name}`, () => {
      const named = [...engine, ...this.scriptClassesNamed(name)];
      return named.length > 0 ? named : this.componentsOf(name);
    });
  }

  inScript(url: string): ClassInfo[] {
    return this.read().inScript(url);
  }

  namesIn(url: string): string[] {
    return this.read().namesIn(url);
  }

  declaredBy(url: string, node: Class): ClassInfo | undefined {
    const declared = this.project.scripts.module(url)?.classes.find((each) => each.node === node);
    return declared && this.read().infoOf(declared);
  }

  componentsDeclaredIn(url: string): Class[] {
    return this.read()
      .componentsIn(url)
      .map(({ node }) => node);
  }

  lineage(id: string): string[] {
    const ids: string[] = [];
    for (let info = this.byId(id); info && !ids.includes(info.id); ) {
      ids.push(info.id);
      info = info.extends ? this.byId(info.extends) : undefined;
    }
    return ids;
  }

  isA(id: string, baseId: string): boolean {
    return id === baseId || this.lineage(id).includes(engineClass(baseId)?.id ?? baseId);
  }

  enumOf(name: string): Record<string, number> | undefined {
    if (name === 'Layers.Enum') return this.project.settings.layers();
    if (name === 'PhysicsGroup') return this.project.settings.physicsGroups();
    if (name === 'SortingLayers') return this.project.settings.sortingLayers();
    return engineEnum(name) ?? this.scriptEnums.get(name);
  }

  components(): ClassInfo[] {
    const own = this.project.scripts.urls().flatMap((url) => this.inScript(url));
    const listed = [...engineClasses().filter((info) => info.menu), ...own];
    return listed.filter((info) => info.kind === 'component' && !info.abstract);
  }

  private remembered(question: string, answer: () => ClassInfo[]): ClassInfo[] {
    const known = this.answers().get(question) ?? answer();
    this.answers().set(question, known);
    return known;
  }

  private scriptClassesById(id: string): ClassInfo[] {
    const uuid = uuidOfClassId(id);
    const url = (uuid && this.project.assets.byUuid(uuid)?.url) ?? this.homes.get(id);
    const found = url ? this.inScript(url).filter((info) => info.id === id) : [];
    // Files name a data class, and now and then a component, by its name.
    return found.length > 0 || id.startsWith('cc.') || (uuid && url) ? found : this.scriptClassesNamed(id);
  }

  private scriptClassesNamed(name: string): ClassInfo[] {
    const { scripts } = this.project;
    // Parsing every script to find one name is slow, and the name is nearly always written out.
    const mayName = (url: string): boolean => {
      const text = scripts.text(url) ?? '';
      const quoted = ['"', "'", '`'].some((quote) => text.includes(quote + name + quote));
      return quoted || posix.parse(url).name === name || COMPUTED_NAME.test(text);
    };
    const found = scripts
      .urls()
      .filter(mayName)
      .flatMap((url) => this.inScript(url).filter((info) => info.name === name));
    this.homes.set(name, found[0]?.script?.url);
    return found;
  }

  /** The component of the script with this class id, uuid, url or file name. */
  private componentsOf(reference: string): ClassInfo[] {
    const { assets, scripts } = this.project;
    const named = reference.startsWith('db://')
      ? reference
      : assets.byUuid(uuidOfClassId(reference) ?? reference)?.url;
    const urls = named ? [named] : scripts.urls().filter((url) => posix.parse(url).name === reference);
    return urls.flatMap((url) => this.inScript(url).filter((info) => info.kind === 'component'));
  }
}
