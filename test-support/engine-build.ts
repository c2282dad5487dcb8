// The test engine in the shape of a web build, which is what the runner takes. COCOS_ENGINE names a folder that holds:
//   cc.js                the web engine with development checks, as a script that sets `ccModule` and `cc`
//   window.cjs           `createWindow(html, width, height)`, a DOM for it in Node
//   internal/            the engine's built-in assets, with their metas
//   effects/<uuid>.json  its compiled effects
//   builtin-assets.json  the uuids to load at start-up
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, extname, join } from 'node:path';
import { attempt, importAsset, jsonAt, ModelError, Project } from '@cocos-mcp/project-model';
import { withSubAssets } from '@cocos-mcp/project-model/assets';
import { isImage } from '@cocos-mcp/project-model/kinds';
import { buildSync } from 'esbuild';
import { copyFolder, REPO, scratchFolder } from './projects';

export const engineDir = process.env.COCOS_ENGINE ?? '';

type Files = [name: string, content: Buffer | string | object][];

/** One of the files here, as a classic script for the engine's page. */
export function pageCode(name: string): string {
  const entryPoints = [join(REPO, 'test-support', name)];
  return buildSync({ entryPoints, bundle: true, write: false, target: 'es2022' }).outputFiles[0]?.text ?? '';
}

const nameOf = (place: string, uuid: string, ending: string): string =>
  `assets/internal/${place}/${uuid.slice(0, 2)}/${uuid}${ending}`;

/** Imported as if they were a project's. */
function builtInAssets(): Files {
  const project = new Project(scratchFolder());
  copyFolder(join(engineDir, 'internal'), join(project.root, 'assets'));
  const files: Files = [];
  const uuids: string[] = [];
  for (const asset of project.assets.all().flatMap(withSubAssets)) {
    const { uuid, path = '' } = asset;
    const data = attempt(() => importAsset(project, asset));
    if (!data || data instanceof ModelError) continue;
    uuids.push(uuid);
    files.push([nameOf('import', uuid, '.json'), JSON.stringify(data)]);
    if (isImage(asset) || jsonAt(data, '_native'))
      files.push([nameOf('native', uuid, extname(path)), readFileSync(path)]);
  }
  for (const name of readdirSync(join(engineDir, 'effects'))) {
    const uuid = basename(name, '.json');
    uuids.push(uuid);
    files.push([nameOf('import', uuid, '.json'), readFileSync(join(engineDir, 'effects', name))]);
  }
  const bases = { importBase: 'import', nativeBase: 'native' };
  const config = { name: 'internal', debug: true, ...bases, uuids, deps: [], paths: {}, versions: {} };
  return [...files, ['assets/internal/config.json', config], ['assets/internal/index.js', '\n']];
}

function makeBuild(): string {
  const { resolve } = createRequire(import.meta.url);
  const loader = ['system.min.js', 'extras/named-register.min.js'].map((name) =>
    readFileSync(resolve(`systemjs/dist/${name}`), 'utf8'),
  );
  const engine = readFileSync(join(engineDir, 'cc.js'), 'utf8');
  const builtinAssets = JSON.parse(readFileSync(join(engineDir, 'builtin-assets.json'), 'utf8'));
  const settings = { CocosEngine: '3.8.5', engine: { builtinAssets }, rendering: { renderMode: 2 } };
  const files: Files = [
    ['cocos-js/cc.js', `${engine}\n${pageCode('engine-module.ts')}`],
    ['src/system.bundle.js', loader.join('\n')],
    ['src/import-map.json', { imports: { cc: '../cocos-js/cc.js' } }],
    ['src/settings.json', settings],
    ...builtInAssets(),
  ];
  const folder = scratchFolder();
  for (const [name, content] of files) {
    const isData = typeof content === 'object' && !Buffer.isBuffer(content);
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), isData ? JSON.stringify(content) : content);
  }
  return folder;
}

let made: string | undefined;

/** A folder for `COCOS_MCP_ENGINE`. It is made once for a test file. */
export function testEngineBuild(): string {
  if (!made || !existsSync(made)) made = makeBuild();
  return made;
}
