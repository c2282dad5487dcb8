// Compiles what runs beside the engine: the start-up code and a project's scripts, each under its class id.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import type { EngineLibrary, LibraryEntry } from './engine-library';

/** What scripts import from `cc/env`. */
export type EngineEnv = Record<string, boolean>;

const PREVIEW_ENV: EngineEnv = {
  DEBUG: true,
  DEV: true,
  PREVIEW: true,
  HTML5: true,
  EDITOR: false,
  BUILD: false,
};

// Worked out here, not imported from the product, so that a fault in the product's own version shows.
function classIdOf(uuid: string): string {
  const hex = uuid.replaceAll('-', '');
  return (
    hex.slice(0, 5) +
    Buffer.from(`${hex.slice(5)}000`, 'hex')
      .toString('base64')
      .slice(0, 18)
  );
}

/** One classic script that sets `globalThis.bootEngine`. Project scripts run when the engine asks for them. */
export async function compileGame(library: EngineLibrary, env: EngineEnv = {}): Promise<string> {
  const declared = [...library.entries.values()].filter(({ url }) =>
    /^db:\/\/assets\/.*(?<!\.d)\.ts$/.test(url),
  );
  const hasSource = ({ file }: LibraryEntry): boolean =>
    Boolean(statSync(file, { throwIfNoEntry: false })?.size);
  const scripts = new Map(declared.filter(hasSource).map(({ file, uuid }) => [realpathSync(file), uuid]));
  const withoutSource = JSON.stringify(
    declared.filter((entry) => !hasSource(entry)).map(({ uuid }) => classIdOf(uuid)),
  );
  const plugin: Plugin = {
    name: 'cocos',
    setup(builder) {
      builder.onResolve({ filter: /^cc(\/env)?$/ }, ({ path }) => ({ path, namespace: 'cc' }));
      builder.onResolve({ filter: /^db:\/\/assets\// }, ({ path, kind }) =>
        builder.resolve(`./${path.slice('db://'.length)}`, { kind, resolveDir: library.projectDir }),
      );
      builder.onLoad({ filter: /./, namespace: 'cc' }, ({ path }) => ({
        contents: `module.exports = ${path === 'cc' ? 'globalThis.ccModule' : JSON.stringify({ ...PREVIEW_ENV, ...env })}`,
      }));
      builder.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const uuid = scripts.get(path);
        if (!uuid) return undefined;
        const frame = `{}, ${JSON.stringify(classIdOf(uuid))}, ${JSON.stringify(basename(path, extname(path)))}`;
        const contents = `globalThis.cc._RF.push(${frame});${readFileSync(path, 'utf8')}\n;globalThis.cc._RF.pop();`;
        return { contents, loader: 'ts' };
      });
    },
  };
  const requires = [...scripts.keys()].map((file) => `require(${JSON.stringify(file)});`).join('');
  const result = await build({
    stdin: {
      contents: `import { boot } from './engine-boot.ts'; globalThis.bootEngine = (settings) => boot(settings, ${withoutSource}, () => {${requires}});`,
      resolveDir: dirname(fileURLToPath(import.meta.url)),
    },
    bundle: true,
    write: false,
    target: 'es2020',
    logLevel: 'silent',
    keepNames: true,
    plugins: [plugin],
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false } },
  });
  return result.outputFiles[0]?.text ?? '';
}
