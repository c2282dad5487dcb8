import type { PageScripts } from '@cocos-mcp/game-runtime/hosted-script';
import type { JsonObject, Project } from '@cocos-mcp/project-model';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { OF_THE_ENGINE, type WebBuild } from '../engine/web-build';
import { bundleConfig, bundleFolders } from './bundles';
import { Imports } from './imports';
import { isPlugin, ScriptCompiler } from './scripts';
import { engineSettings, startScene } from './settings';
import type { Site, Unavailable } from './site';

const BUNDLE_FILE = /^assets\/([^/]+)\/(config\.json|index\.js)$/;
const ASSET_FILE = /^assets\/[^/]+\/(import|native)\/..\/([\w@-]+)(\.\w+|\/[^/\\]+\.ttf)$/i;
const PLUGIN = /^src\/plugins\/([\w-]+)\.js$/;

function pageOf(engine: WebBuild): string {
  const importMap = JSON.stringify({ imports: { cc: `./${engine.engineEntry}` } });
  return `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1,user-scalable=no">
<link rel="icon" href="data:,">
<style>html,body,#GameDiv,#Cocos3dGameContainer,#GameCanvas{width:100%;height:100%;margin:0;outline:none;display:block;background:#000}</style>
</head>
<body>
<div id="GameDiv" cc_exact_fit_screen="true"><div id="Cocos3dGameContainer"><canvas id="GameCanvas" tabindex="99" oncontextmenu="return false"></canvas></div></div>
<script src="${engine.find('src/system.bundle.js')}"></script>
<script type="systemjs-importmap">${importMap}</script>
<script>
System.import('cc').then(async (cc) => {
  await cc.game.init({ debugMode: cc.DebugMode.INFO, settingsPath: 'src/settings.json' });
  cc.game.run();
});
</script>
</body>
</html>`;
}

/** As in Creator's preview, all scripts run with `main`, whichever bundle they are in. */
function bundleScript(name: string): string {
  const run =
    name === 'main'
      ? "fetch('scripts.json').then((reply) => reply.json()).then(cocosMcpHost.loadScripts)"
      : '{}';
  return `System.register(${JSON.stringify(`virtual:///prerequisite-imports/${name}`)}, [], () => ({ execute: () => ${run} }));`;
}

/** A project's files as they are now, in the shape of a web build around an engine. */
export class SourceSite implements Site {
  private readonly imports: Imports;
  private readonly bundles: Map<string, string | undefined>;
  private readonly plugins: Asset[];
  private readonly settings: JsonObject;
  private scripts: PageScripts | undefined;
  private binary: string[] | undefined;

  constructor(
    private readonly project: Project,
    private readonly engine: WebBuild,
    /** Without them no scene starts by itself. */
    withScripts: boolean = true,
  ) {
    project.refresh();
    const { assets } = project;
    this.imports = new Imports(project, engine);
    this.bundles = bundleFolders(project);
    this.plugins = [...assets.all(), ...assets.linked()].filter(
      (asset) => withScripts && isPlugin(asset) && asset.userData.loadPluginInWeb !== false,
    );
    const plugins = this.plugins.map(({ uuid }) => `plugins/${uuid}.js`);
    const launchScene = withScripts ? startScene(project, engine).url : '';
    this.settings = {
      ...engineSettings(project, engine, [...this.bundles.keys()], plugins),
      launch: { launchScene },
    };
    if (!withScripts) this.scripts = { modules: [], constants: {}, errors: [] };
    for (const url of assets.unimported())
      this.unavailable.push({ asset: url, reason: 'It has no meta. asset_edit refresh imports it.' });
  }

  get unavailable(): Unavailable[] {
    return this.imports.unavailable;
  }

  /** Call it early, to compile while the browser starts. */
  compile(): PageScripts {
    this.scripts ??= new ScriptCompiler(this.project, this.unavailable).compileAll();
    return this.scripts;
  }

  read(path: string): Buffer | string | undefined {
    const { project, engine } = this;
    if (path === '') return pageOf(engine);
    if (path === 'scripts.json') return JSON.stringify(this.compile());
    if (path === 'src/settings.json') return JSON.stringify(this.settings);
    const own = OF_THE_ENGINE.test(path) ? engine.read(path) : undefined;
    if (own) return own;
    const [, place, uuid, ending = ''] = ASSET_FILE.exec(path) ?? [];
    if (uuid !== undefined) {
      const asset = this.imports.get(uuid);
      return place === 'import' ? asset?.data() : asset?.native(ending);
    }
    const [, bundle = '', file] = BUNDLE_FILE.exec(path) ?? [];
    if (this.bundles.has(bundle)) {
      if (file === 'index.js') return bundleScript(bundle);
      this.binary ??= this.imports.binaryUuids();
      return JSON.stringify(bundleConfig(project, bundle, this.bundles.get(bundle), this.binary));
    }
    const plugin = this.plugins.find((asset) => asset.uuid === PLUGIN.exec(path)?.[1]);
    return plugin && project.files.bytes(String(plugin.path), plugin.url);
  }
}
