import type { AssetIndex } from '../assets/asset-index';
import { urlFrom } from '../assets/paths';
import { attempt, ModelError } from '../errors';
import { type FileSource, oncePerEpoch, type Parser } from '../files/source';
import { isScript, isTypeScript } from '../kinds/registry';
import type { ProjectSettings } from '../settings/project-settings';
import { readCode, type ScriptCode } from './code';
import { type ImportMap, readImportMap, withoutAlias } from './import-map';
import { isInProject, type Literals, readLiterals, readSpecifiers } from './literals';
import { readModule, type ScriptModule } from './module';
import { parseScript } from './syntax';

type SyntaxFault = Error & { loc?: { line: number }; reasonCode?: string };

interface Source {
  text: string;
  module?: ScriptModule;
  checked?: { code?: ScriptCode; error?: SyntaxFault };
  literals?: Literals;
  specifiers?: string[];
}

const SOURCE: Parser<Source> = { budget: 64 * 1024 * 1024, parse: ({ text }) => ({ text }) };

/** A project's scripts, with or without a meta. Each is parsed when it is first needed, and never run. */
export class ScriptSources {
  private readonly paths: () => Map<string, string | undefined>;
  readonly urls: () => string[];
  /** Throws when it cannot be read. */
  readonly importMap: () => ImportMap;
  private readonly knownAliases: () => ImportMap;

  constructor(
    private readonly files: FileSource,
    private readonly assets: AssetIndex,
    settings: ProjectSettings,
  ) {
    this.importMap = () => readImportMap(files, assets, settings.stored('project'));
    this.knownAliases = oncePerEpoch(files, () => {
      const map = attempt(this.importMap);
      return map instanceof ModelError ? [] : map;
    });
    this.paths = oncePerEpoch(files, () => new Map());
    this.urls = oncePerEpoch(files, () => {
      const found = assets.files(isScript);
      for (const [url, path] of found) this.paths().set(url, path);
      return [...found.keys()].sort();
    });
  }

  text(url: string): string | undefined {
    return this.source(url)?.text;
  }

  module(url: string): ScriptModule | undefined {
    const source = this.source(url);
    if (source) source.module ??= readModule(parseScript(source.text, url), url);
    return source?.module;
  }

  /** Ask for this before the module, and one parse serves both. Nothing for a script that does not parse. */
  code(url: string): ScriptCode | undefined {
    return this.checked(url)?.code;
  }

  /** Why the compiler would refuse a script. */
  syntaxError(url: string): SyntaxFault | undefined {
    return this.checked(url)?.error;
  }

  literals(url: string): Literals {
    const source = this.source(url) ?? { text: '' };
    source.literals ??= readLiterals(source.text, url);
    return source.literals;
  }

  /** A link may lead anywhere, so a reply may show what is in a script behind one only if a meta makes it the game's. */
  mayBeShown(url: string): boolean {
    return this.assets.fileAt(url) !== undefined || this.assets.byUrl(url) !== undefined;
  }

  /** Behind a symbolic link, where a request may not read. */
  isLinked(url: string): boolean {
    return this.assets.fileAt(url) === undefined;
  }

  /** What a script imports from the project, as it is written. For an alias, what that stands for. */
  specifiers(url: string): string[] {
    const aliases = this.knownAliases();
    if (aliases.some(({ prefix }) => this.text(url)?.includes(prefix)))
      return this.literals(url)
        .specifiers.map(({ text }) => withoutAlias(aliases, text, url))
        .filter(isInProject);
    const source = this.source(url) ?? { text: '' };
    source.specifiers ??= readSpecifiers(source.text, url);
    return source.specifiers;
  }

  /** The specifiers that a script may take this name from. For one that does not parse, that is any of them. */
  sourcesOf(url: string, name: string): string[] {
    const module = this.text(url)?.includes(name) ? this.module(url) : undefined;
    if (module?.error) return this.specifiers(url);
    return [...(module?.scope.names.values() ?? [])].flatMap((binding) =>
      'from' in binding && binding.members[0] === name ? binding.from : [],
    );
  }

  /** The urls of the project's scripts that a script imports. */
  imports(url: string): string[] {
    return this.specifiers(url).flatMap((specifier) => this.resolve(specifier, url) ?? []);
  }

  /**
   * The url of the script that an import names; undefined for a package, or a file that is not there.
   * Only `require` finds a folder's `index.js`, and only CommonJS has that.
   */
  resolve(
    written: string,
    importerUrl: string,
    isRequired: boolean = /\.c?js$/i.test(importerUrl),
  ): string | undefined {
    const specifier = withoutAlias(this.knownAliases(), written, importerUrl);
    const relative = /^\.\.?(\/|$)/.test(specifier);
    if (!relative && !specifier.startsWith('db://')) return undefined;
    const url = (relative ? urlFrom(importerUrl, specifier) : specifier).replace(/\/$/, '');
    const candidates = [`${url}.ts`, url, url.replace(/\.js$/, '.ts'), `${url}.js`, `${url}/index.ts`];
    if (isRequired) candidates.push(`${url}/index.js`);
    return candidates.find((candidate) => this.source(candidate));
  }

  private checked(url: string): Source['checked'] {
    const source = this.source(url);
    if (!source || source.checked) return source?.checked;
    const recovered: Error[] = [];
    const program = parseScript(source.text, url, recovered);
    // JavaScript need not be a module, and may then do what a module may not.
    const error = program instanceof Error ? program : isTypeScript(url) ? recovered[0] : undefined;
    source.checked = { code: program instanceof Error ? undefined : readCode(program), error };
    source.module ??= readModule(program, url);
    return source.checked;
  }

  private source(url: string): Source | undefined {
    if (!isScript(url)) return undefined;
    const paths = this.paths();
    if (!paths.has(url)) paths.set(url, this.assets.sourceAt(url));
    const path = paths.get(url);
    return path === undefined ? undefined : this.files.parsed(path, SOURCE, url);
  }
}
