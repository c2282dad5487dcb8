import { dirname, posix, relative, resolve, sep } from 'node:path';
import type { PageModule, PageScripts } from '@cocos-mcp/game-runtime/hosted-script';
import { attempt, classIdOfUuid, jsonAt, ModelError, type Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import type { Parser } from '@cocos-mcp/project-model/files';
import { type Asset, isScript } from '@cocos-mcp/project-model/kinds';
import { type ImportMap, withoutAlias } from '@cocos-mcp/project-model/scripts';
import { type CompiledScript, loadTools } from '../tools/port';
import type { Unavailable } from './site';

const OTHER_TARGETS =
  `NATIVE ANDROID IOS MAC WINDOWS LINUX OHOS OPEN_HARMONY JSB MINIGAME RUNTIME_BASED WECHAT
  WECHAT_MINI_PROGRAM BAIDU XIAOMI ALIPAY TAOBAO TAOBAO_MINIGAME BYTEDANCE OPPO VIVO HUAWEI HONOR COCOSPLAY QTT LINKSURE
  MIGU EDITOR EDITOR_NOT_IN_PREVIEW BUILD TEST`.split(/\s+/);
/** `cc/env`, as in Creator's preview. */
const ENVIRONMENT = {
  ...Object.fromEntries(OTHER_TARGETS.map((name) => [name, false])),
  ...Object.fromEntries(['DEBUG', 'DEV', 'PREVIEW', 'HTML5', 'SUPPORT_JIT'].map((name) => [name, true])),
  NET_MODE: 0,
};
const RUNTIME = /\/cocos-mcp\/runtime\.ts$|^@cocos-mcp\/game-runtime(\/cocos)?$/;
const EMPTY = 'cocos-mcp:empty';

function compiler(allowDeclareFields: boolean): Parser<CompiledScript | string> {
  return {
    budget: 128 * 1024 * 1024,
    parse({ text }, name) {
      const source = text.replace(/^\uFEFF/, '');
      if (name.endsWith('.json'))
        return {
          code: `module.exports = JSON.parse(${JSON.stringify(source)})`,
          commonJs: true,
          specifiers: [],
          engineNames: [],
        };
      try {
        return loadTools().compile(source, name, allowDeclareFields);
      } catch (error) {
        const { message, loc } = error as Error & { loc?: { line: number } };
        const cause = message.split('\n')[0]?.replace(/^.*?\.[cm]?[jt]s: | \(\d+:\d+\)$/gi, '');
        return `${name}:${loc?.line ?? /^> *(\d+)/m.exec(message)?.[1] ?? 1} does not compile: ${cause}`;
      }
    },
  };
}

const COMPILERS = { declared: compiler(true), plain: compiler(false) };

export function isPlugin({ userData }: Asset): boolean {
  return userData.isPlugin === true;
}

/** Compiles a project's scripts and the packages that they import. A script that has not changed is not compiled again. */
export class ScriptCompiler {
  private readonly modules = new Map<string, PageModule>();
  private readonly errors: string[] = [];
  private readonly compiler: Parser<CompiledScript | string>;
  private readonly aliases: ImportMap;

  constructor(
    private readonly project: Project,
    private readonly unavailable: Unavailable[],
  ) {
    const { script } = project.settings.stored('project');
    this.compiler = jsonAt(script, 'allowDeclareFields') === false ? COMPILERS.plain : COMPILERS.declared;
    this.aliases = project.scripts.importMap();
  }

  compileAll(): PageScripts {
    const { assets, scripts, settings } = this.project;
    for (const url of scripts.urls()) {
      const asset = assets.byUrl(url);
      if (asset && !isPlugin(asset)) this.addAsset(url);
    }
    const macros = listOf(settings.stored('engine').macroCustom).map((macro) => [
      jsonAt(macro, 'key'),
      jsonAt(macro, 'value'),
    ]);
    const constants = { 'cc/env': ENVIRONMENT, 'cc/userland/macro': Object.fromEntries(macros), [EMPTY]: {} };
    return { modules: [...this.modules.values()], constants, errors: this.errors };
  }

  private addAsset(url: string): string {
    // The page has a runtime already, and a second one would keep the game's tools to itself.
    if (RUNTIME.test(url)) return 'cocos-mcp:runtime';
    const { assets } = this.project;
    const uuid = assets.byUrl(url)?.uuid;
    const script =
      uuid && isScript(url) ? { classId: classIdOfUuid(uuid), name: posix.parse(url).name } : undefined;
    return this.add(url, String(assets.sourceAt(url)), script);
  }

  private add(id: string, path: string, script?: PageModule['script']): string {
    if (this.modules.has(id)) return id;
    const module: PageModule = { id, code: '', commonJs: true, imports: {}, engineNames: [], script };
    this.modules.set(id, module);
    const compiled = attempt(() => this.project.files.parsed(path, this.compiler, id));
    if (typeof compiled === 'string' || compiled instanceof ModelError) {
      this.errors.push(typeof compiled === 'string' ? compiled : compiled.message);
    } else if (compiled) {
      const { specifiers, commonJs, ...rest } = compiled;
      Object.assign(module, rest, { commonJs });
      for (const specifier of specifiers) {
        const found = this.resolve(specifier, module, path);
        // A package may require something that it does not need in a browser.
        if (found !== undefined || !commonJs)
          module.imports[specifier] = found ?? this.missing(specifier, id);
      }
    }
    return id;
  }

  private resolve(specifier: string, importer: PageModule, from: string): string | undefined {
    if (/^cc(\/env|\/userland\/macro)?$/.test(specifier)) return specifier;
    if (RUNTIME.test(specifier)) return this.addAsset(specifier);
    const { assets, scripts, root } = this.project;
    const wanted = withoutAlias(this.aliases, specifier, importer.id);
    // A relative path can lead out of `assets/`, into an extension's.
    const onDisk = wanted.startsWith('.') ? assets.urlAt(resolve(dirname(from), wanted)) : undefined;
    const url = scripts.resolve(onDisk ?? wanted, importer.id, importer.commonJs);
    if (url !== undefined) return scripts.mayBeShown(url) ? this.addAsset(url) : undefined;
    const path = loadTools().resolvePackage(wanted, dirname(from), importer.commonJs ? 'require' : 'import');
    if (path === undefined) return undefined;
    const asset = assets.byUrl(assets.urlAt(path) ?? '');
    if (asset?.url.endsWith('.json')) return this.addAsset(asset.url);
    // Only installed packages are served from outside the assets. pnpm keeps them in a hidden folder.
    const name = relative(root, path).split(sep).join('/');
    const inPackage = /(^|\/)node_modules\/(\.pnpm\/)?(?!.*\/\.)[^.].*\.([cm]?js|json)$/.test(name);
    return inPackage ? this.add(`npm:///${name.replace(/^(\.\.\/)+/, '')}`, path) : undefined;
  }

  private missing(specifier: string, importer: string): string {
    const cure = /^(\.|db:)/.test(specifier) ? 'No script is there.' : 'Install the package with npm.';
    this.unavailable.push({
      asset: importer,
      reason: `It imports ${JSON.stringify(specifier)}, which is empty here. ${cure}`,
    });
    return EMPTY;
  }
}
