import { posix } from 'node:path';
import type { Node } from '@babel/types';
import type { AssetIndex } from '../assets/asset-index';
import { engineClass } from '../classes/engine';
import type { ClassInfo, ClassRegistry } from '../classes/types';
import type { Asset } from '../kinds/kind';
import { isTypeScript } from '../kinds/registry';
import { memoized } from '../maps';
import { uuidOfClassId } from '../uuid';
import { type Constant, ConstantFolder } from './constants';
import { statedClassNames } from './literals';
import type { ScriptSources } from './sources';
import { NAME_CHARACTER } from './syntax';

/** The engine has more classes than our table, such as those of modules that were left out of its build. */
const ENGINE_NAME = /^(cc|sp|dragonBones|jsb)\.|^CCPropertyOverrideInfo$/;

/** What is certain about the classes that saved files name. It serves one call, as it remembers its answers. */
export class ScriptFacts {
  /** Scripts that were needed, but are empty or do not parse. */
  readonly unread = new Set<string>();
  /** Folders that scripts import from, and that no extension of the project has. */
  readonly foreignFolders = new Set<string>();
  private folder: ConstantFolder | undefined;

  constructor(
    private readonly project: { assets: AssetIndex; scripts: ScriptSources; classes: ClassRegistry },
  ) {}

  /** Why no class has this `__type__`. Nothing when one has, or when that cannot be told. */
  readonly absence = memoized((type: string): string | undefined => {
    if (ENGINE_NAME.test(type) || engineClass(type)) return undefined;
    const uuid = uuidOfClassId(type);
    return uuid === undefined ? this.absenceByName(type) : this.absenceById(type, uuid);
  });

  readonly classOf = memoized((type: string): ClassInfo | undefined => {
    const engine = engineClass(type);
    if (engine) return engine;
    const script = this.scriptOf(type);
    const gone = script ? !this.isReadable(script.url) : uuidOfClassId(type) !== undefined;
    return gone ? undefined : this.project.classes.byId(type);
  });

  /** Whether a class, or one of its bases, could not be read: it may then extend or have anything. */
  isUnread(type: string): boolean {
    return !engineClass(type) && !this.classOf(type)?.script?.complete;
  }

  nameOf(type: string): string | undefined {
    const script = this.scriptOf(type);
    // A script's file name stands for its component too.
    return script
      ? (this.project.classes.byId(type)?.name ?? posix.parse(script.url).name)
      : engineClass(type)?.name;
  }

  /** Whether the text of any script fits. It errs towards yes, as comments count. */
  readonly anyMatches = memoized((pattern: string): boolean => {
    const [{ scripts }, expression] = [this.project, new RegExp(pattern)];
    return scripts.urls().some((url) => expression.test(scripts.text(url) ?? ''));
  });

  /** What an expression at the top of a script stands for. Nothing where a local may hide the name. */
  constantOf(url: string, expression: Node): Constant | undefined {
    const { scripts } = this.project;
    const scope = scripts.module(url)?.scope;
    let root = expression;
    while (root.type === 'MemberExpression') root = root.object;
    if (root.type === 'Identifier' && scripts.code(url)?.variables.has(root.name)) return undefined;
    this.folder ??= new ConstantFolder(scripts);
    return scope && this.folder.fold(expression, scope);
  }

  /** Whether a method of a class passes a click's `customEventData` to `loadScene`. */
  loadsSceneIn(type: string, method: string): boolean {
    const { classes, scripts } = this.project;
    return classes.lineage(type).some((id) => {
      const url = this.classOf(id)?.script?.url;
      return url !== undefined && scripts.code(url)?.calls.some(({ handler }) => handler === method);
    });
  }

  private scriptOf(type: string): Asset | undefined {
    const uuid = uuidOfClassId(type);
    return uuid === undefined ? undefined : this.project.assets.byUuid(uuid);
  }

  private absenceById(type: string, uuid: string): string | undefined {
    const { assets } = this.project;
    const script = assets.byUuid(uuid);
    if (!script) {
      const gone = assets.formerUrl(uuid);
      return gone
        ? `The script ${gone} is gone, and only its meta is left.`
        : 'No script has this uuid: it was deleted, got a new meta, or belongs to an extension that is not here.';
    }
    const { url, origin } = script;
    if (origin === 'builtin') return undefined;
    // Plain JavaScript registers its classes in ways that we do not follow.
    if (!isTypeScript(url) || !this.isReadable(url) || this.classOf(type)) return undefined;
    const isRegisteredSomehow =
      this.project.scripts.code(url)?.classes.size && this.project.classes.namesIn(url).length === 0;
    return isRegisteredSomehow ? undefined : `${url} has no component class with @ccclass.`;
  }

  private absenceByName(name: string): string | undefined {
    const { assets, scripts, classes } = this.project;
    const suspects = scripts.urls().filter((url) => {
      const text = scripts.text(url);
      return (!text || text.includes(name)) && assets.byUrl(url);
    });
    if (classes.byId(name) || suspects.filter((url) => !this.isReadable(url)).length > 0) return undefined;
    // Compiled JavaScript calls the decorator.
    if (suspects.some((url) => statedClassNames(scripts.literals(url)).includes(name))) return undefined;
    return `No script declares a class named ${JSON.stringify(name)}.`;
  }

  private isReadable(url: string): boolean {
    const { scripts } = this.project;
    if (scripts.text(url) && !scripts.module(url)?.error) return true;
    this.unread.add(url);
    return false;
  }
}

/** A pattern for an identifier that is not part of a longer one. */
export function wholeName(name: string): string {
  return `(?<!${NAME_CHARACTER})${escaped(name)}(?!${NAME_CHARACTER})`;
}

/** A text as part of a pattern. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
