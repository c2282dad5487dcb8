import { engineClass } from '../classes/engine';
import type { ClassInfo } from '../classes/types';
import type { Project } from '../project/project';
import { uuidOfClassId } from '../uuid';

/** The engine has more classes than our table, such as those of modules that were left out of its build. */
const ENGINE_NAME = /^(cc|sp|dragonBones|jsb)\.|^CCPropertyOverrideInfo$/;
const DECORATED = /^[ \t]*@(\w+\.)*ccclass\b/m;

/** What a check needs to know of scripts. Parsing is slow, so the text answers wherever it is enough. */
export class ScriptFacts {
  /** Scripts that were needed, but are empty or do not parse. */
  readonly unread = new Set<string>();
  private readonly absences = new Map<string, string | undefined>();

  constructor(
    private readonly project: Project,
    /** By uuid: the url of a file that is gone while its meta is still there. */
    private readonly orphans: ReadonlyMap<string, string>,
  ) {}

  /** Why no class has this `__type__`. Nothing when one has, or when that cannot be told. */
  absence(type: string): string | undefined {
    if (!this.absences.has(type)) this.absences.set(type, this.findAbsence(type));
    return this.absences.get(type);
  }

  classOf(type: string): ClassInfo | undefined {
    const url = this.project.assets.byUuid(uuidOfClassId(type) ?? '')?.url;
    return url && !this.isReadable(url) ? undefined : this.project.classes.byId(type);
  }

  private findAbsence(type: string): string | undefined {
    if (ENGINE_NAME.test(type) || engineClass(type)) return undefined;
    const { assets, classes, scripts } = this.project;
    const uuid = uuidOfClassId(type);
    const script = uuid === undefined ? undefined : assets.byUuid(uuid);
    if (script) {
      if (script.origin === 'builtin' || DECORATED.test(scripts.text(script.url) ?? '')) return undefined;
      // Plain JavaScript registers its classes in ways that we do not follow.
      if (!script.url.endsWith('.ts') || !this.isReadable(script.url) || classes.byId(type)) return undefined;
      return `${script.url} has no component class with @ccclass.`;
    }
    if (uuid === undefined) return this.absenceByName(type);
    const gone = this.orphans.get(uuid);
    return gone
      ? `The script ${gone} is gone, and only its meta is left.`
      : 'No script has this uuid: it was deleted, got a new meta, or belongs to an extension that is not here.';
  }

  private absenceByName(name: string): string | undefined {
    const { classes, scripts } = this.project;
    const urls = scripts.urls();
    const declarations = [`'${name}'`, `"${name}"`];
    if (urls.some((url) => declarations.some((quoted) => scripts.text(url)?.includes(quoted))))
      return undefined;
    if (classes.byId(name)) return undefined;
    const suspects = urls.filter((url) => scripts.text(url) === '' || scripts.text(url)?.includes(name));
    if (suspects.filter((url) => !this.isReadable(url)).length > 0) return undefined;
    return `No script declares a class named ${JSON.stringify(name)}.`;
  }

  private isReadable(url: string): boolean {
    const { scripts } = this.project;
    if (scripts.text(url) && !scripts.module(url)?.error) return true;
    this.unread.add(url);
    return false;
  }
}
