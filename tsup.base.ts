import type { Options } from 'tsup';

/** An importable entry: ESM and CommonJS, with its dependencies left to npm. */
export function library(entry: Options['entry']): Options {
  return { entry, format: ['esm', 'cjs'], target: 'node20', shims: true, silent: true, metafile: true };
}

/** A self-contained CommonJS program: Creator's Node 20.15 cannot require ESM. */
export function program(entry: Options['entry']): Options {
  return {
    entry,
    format: ['cjs'],
    target: 'node20.15',
    noExternal: [/^(?!electron$|cc$|bufferutil$|utf-8-validate$)/],
    external: ['electron', 'cc', 'bufferutil', 'utf-8-validate'],
    shims: true,
    silent: true,
    metafile: true,
    outExtension: () => ({ js: '.cjs' }),
    esbuildOptions(options) {
      options.conditions = ['@cocos-mcp/source', 'module'];
      options.mainFields = ['module', 'main'];
    },
  };
}
