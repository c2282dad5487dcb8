import { posix } from 'node:path';
import { engineClass } from '../classes/engine';
import type { ClassInfo } from '../classes/types';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { isScript } from '../kinds/registry';
import type { Project } from '../project/project';
import { uuidOfClassId } from '../uuid';
import { ScriptOutlines } from './script-outlines';

/** The engine has more classes than our table, such as those of modules that were left out of its build. */
const ENGINE_NAME = /^(cc|sp|dragonBones|jsb)\.|^CCPropertyOverrideInfo$/;
const DECORATED = /^[ \t]*@(\w+\.)*ccclass\b/m;

/** What a check needs to know of scripts, from their text wherever that is enough. */
export class ScriptFacts {
  /** Scripts that were needed, but are empty or do not parse. */
  readonly unread = new Set<string>();
  private readonly absences = new Map<string, string | undefined>();
  private readonly files = new Map<string, Asset | undefined>();
  private readonly outlines: ScriptOutlines;
  private scripts: Asset[] | undefined;

  constructor(
    private readonly project: Project,
    /** By uuid: the url of a file that is gone while its meta is still there. */
    private readonly orphans: ReadonlyMap<string, string> = new Map(),
  ) {
    this.outlines = new ScriptOutlines(project);
  }

  /** Why no class has this `__type__`. Nothing when one has, or when that cannot be told. */
  absence(type: string): string | undefined {
    if (!this.absences.has(type)) this.absences.set(type, this.findAbsence(type));
    return this.absences.get(type);
  }

  classOf(type: string): ClassInfo | undefined {
    const script = this.scriptOf(type);
    const gone = script ? !this.isReadable(script) : uuidOfClassId(type) !== undefined;
    return engineClass(type) ?? (gone ? undefined : this.project.classes.byId(type));
  }

  nameOf(type: string): string | undefined {
    const script = this.scriptOf(type);
    // A script's file name stands for its component too.
    return script
      ? (this.outlines.className(script) ?? posix.parse(script.url).name)
      : engineClass(type)?.name;
  }

  /** The url of the class's script, if it is certain that the class has no such method. */
  lacksMethod(type: string, method: string): string | undefined {
    const file = this.scriptOf(type);
    const defined = file && this.outlines.hasMethod(file, method);
    if (defined !== undefined) return defined ? undefined : file?.url;
    const script = this.classOf(type)?.script;
    return script?.complete && !script.methods.includes(method) ? script.url : undefined;
  }

  private scriptOf(type: string): Asset | undefined {
    if (!this.files.has(type)) {
      const uuid = uuidOfClassId(type);
      this.files.set(type, uuid === undefined ? undefined : this.project.assets.byUuid(uuid));
    }
    return this.files.get(type);
  }

  private findAbsence(type: string): string | undefined {
    if (ENGINE_NAME.test(type) || engineClass(type)) return undefined;
    const script = this.scriptOf(type);
    if (script) {
      if (script.origin === 'builtin' || DECORATED.test(this.outlines.text(script))) return undefined;
      // Plain JavaScript registers its classes in ways that we do not follow.
      if (!script.url.endsWith('.ts') || !this.isReadable(script) || this.classOf(type)) return undefined;
      return `${script.url} has no component class with @ccclass.`;
    }
    const uuid = uuidOfClassId(type);
    if (uuid === undefined) return this.absenceByName(type);
    const gone = this.orphans.get(uuid);
    return gone
      ? `The script ${gone} is gone, and only its meta is left.`
      : 'No script has this uuid: it was deleted, got a new meta, or belongs to an extension that is not here.';
  }

  private absenceByName(name: string): string | undefined {
    const { assets, classes } = this.project;
    this.scripts ??= [...assets.all(), ...assets.linked()].filter(
      (asset) => !isFolder(asset) && isScript(asset.url),
    );
    const declarations = [`ccclass('${name}')`, `ccclass("${name}")`];
    const suspects: Asset[] = [];
    for (const script of this.scripts) {
      const text = this.outlines.text(script);
      if (text !== '' && !text.includes(name)) continue;
      if (declarations.some((declaration) => text.includes(declaration))) return undefined;
      suspects.push(script);
    }
    if (suspects.filter((script) => !this.isReadable(script)).length > 0 || classes.byId(name))
      return undefined;
    return `No script declares a class named ${JSON.stringify(name)}.`;
  }

  private isReadable(script: Asset): boolean {
    if (this.outlines.text(script) && !this.project.scripts.module(script.url)?.error) return true;
    this.unread.add(script.url);
    return false;
  }
}
