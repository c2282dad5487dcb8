import type { Asset } from '../kinds/kind';
import { isScript } from '../kinds/registry';
import type { Project } from '../project/project';

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;
/** The base class, and what shows it to be more than a plain name. */
const CLASS = /\bclass(?=\s)(?:\s+(?!extends\s)[\w$]+(?:<[^{]*?>)?)?(?:\s+extends\s+([\w$]+)\s*([.(])?)?/g;
const REGISTERED = /^[ \t]*@ccclass\(['"]([^'"]+)['"]\)/m;
const NAMED_IMPORT = /\bimport\s([^;'"]+)from\s*['"]([^'"]+)/g;
const METHOD =
  /^[ \t]*(?:(?:public|protected|private|override|async)[ \t]+)*([\w$]+)[ \t]*\((?:[^()]|\([^()]*\))*\)(?:[ \t]*:[^\n;{]*)?\s*\{/gm;
const MAX_BASES = 20;

/** The one registered class of a script that extends another, and so may be its component. */
interface Outline {
  /** From its start to the next class, without comments. */
  code: string;
  name?: string;
  /** The specifier that its base class is imported from. */
  baseFrom?: string;
}

/**
 * Starting the parser costs more than checking a small project, so plain scripts are judged by their text.
 * Every answer may be "cannot tell", which leaves the question to the parser.
 */
export class ScriptOutlines {
  private readonly texts = new Map<string, string>();
  private readonly outlines = new Map<string, Outline | undefined>();
  private readonly methods = new Map<string, boolean | undefined>();

  constructor(private readonly project: Project) {}

  text(script: Asset | undefined): string {
    if (script?.path === undefined || !isScript(script.url)) return '';
    const text = this.texts.get(script.url) ?? this.project.scripts.text(script.url) ?? '';
    this.texts.set(script.url, text);
    return text;
  }

  /** The name that the script's class is registered under. */
  className(script: Asset | undefined): string | undefined {
    return script && this.outline(script)?.name;
  }

  /** Whether the script's class or one of its bases defines the method. */
  hasMethod(script: Asset, method: string): boolean | undefined {
    const key = `${script.uuid} ${method}`;
    if (!this.methods.has(key)) this.methods.set(key, this.findMethod(script, method));
    return this.methods.get(key);
  }

  private findMethod(start: Asset, method: string): boolean | undefined {
    const { assets, scripts } = this.project;
    let script: Asset | undefined = start;
    for (let depth = 0; script && depth < MAX_BASES; depth++) {
      const { code, baseFrom }: Partial<Outline> = this.outline(script) ?? {};
      if (code === undefined) return undefined;
      if ([...code.matchAll(METHOD)].some(([, name]) => name === method)) return true;
      if (baseFrom === undefined || mayDefine(this.text(script), method)) return undefined;
      if (baseFrom === 'cc') return false;
      script = assets.byUrl(scripts.resolve(baseFrom, script.url) ?? '');
    }
    return undefined;
  }

  private outline(script: Asset): Outline | undefined {
    if (this.outlines.has(script.url)) return this.outlines.get(script.url);
    const outline = outlineOf(this.text(script).replace(COMMENT, ''));
    this.outlines.set(script.url, outline);
    return outline;
  }
}

/** Whether the name stands anywhere as that of a member could. */
function mayDefine(text: string, name: string): boolean {
  return (
    !/^\w+$/.test(name) || new RegExp(`\\b${name}['"\\]]*\\s*[?!]?\\s*[(<=]|\\b${name}\\s*[?!]?:`).test(text)
  );
}

function outlineOf(code: string): Outline | undefined {
  const classes = [...code.matchAll(CLASS)];
  const lead = (place: number): string => code.slice(classes[place - 1]?.index, classes[place]?.index);
  const [main, ...rivals] = classes.filter(
    ([, base], place) => base !== undefined && /@ccclass\b/.test(lead(place)),
  );
  if (!main || rivals.length > 0) return undefined;
  const place = classes.indexOf(main);
  const imports = [...code.matchAll(NAMED_IMPORT)];
  return {
    code: code.slice(main.index, classes[place + 1]?.index),
    name: REGISTERED.exec(lead(place))?.[1],
    baseFrom: main[2]
      ? undefined
      : imports.find(([, names = '']) => names.split(/[^\w$]+/).includes(main[1] ?? ''))?.[2],
  };
}
