import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';

const { resolve } = createRequire(import.meta.url);

/** Serves `bundled:typings`: the text of TypeScript's libraries and of Cocos's typings, less their doc comments. */
export const bundledTypings: Plugin = {
  name: 'bundled-typings',
  setup(build) {
    const libraries = dirname(resolve('typescript'));
    const engine = join(dirname(resolve('@cocos/creator-types/package.json')), 'engine');
    const paths = [
      ...readdirSync(libraries).flatMap((name) => (/^lib\..*d\.ts$/.test(name) ? join(libraries, name) : [])),
      join(engine, 'cc.d.ts'),
      join(engine, 'cc.editor.d.ts'),
    ];
    const members = paths.map(
      (path) => `${JSON.stringify(basename(path))}: require(${JSON.stringify(path)})`,
    );
    build.onResolve({ filter: /^bundled:typings$/ }, ({ path }) => ({ path, namespace: 'bundled' }));
    build.onLoad({ filter: /./, namespace: 'bundled' }, () => ({
      contents: `export default {${members}}`,
      resolveDir: engine,
    }));
    build.onLoad({ filter: /\.d\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^[ \t]*\/\*\*[\s\S]*?\*\/\s*?\n?|^[ \t]+/gm, ''),
      loader: 'text',
    }));
  },
};
