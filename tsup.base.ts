import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Options } from 'tsup';

/**
 * Records what went into a build, for the release's SBOM. The file is named after the first entry, as tsup's
 * own metafile is named after the format alone, and two builds into one folder would overwrite it.
 */
export const recordInputs: Plugin = {
  name: 'record-inputs',
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const entry = Object.entries(metafile?.outputs ?? {}).find(([, { entryPoint }]) => entryPoint)?.[0];
      if (!entry) return;
      mkdirSync(dirname(entry), { recursive: true });
      writeFileSync(join(dirname(entry), `metafile-${basename(entry)}.json`), JSON.stringify(metafile));
    });
  },
};

/** A program that can draw pictures needs the rasteriser's WebAssembly file beside it. */
export const carryRasteriser: Plugin = {
  name: 'carry-rasteriser',
  setup(build) {
    build.onEnd(({ metafile }) => {
      for (const [output, { inputs }] of Object.entries(metafile?.outputs ?? {})) {
        const loader = Object.keys(inputs).find((input) => input.endsWith('canvaskit-wasm/bin/canvaskit.js'));
        if (loader)
          copyFileSync(join(dirname(loader), 'canvaskit.wasm'), join(dirname(output), 'canvaskit.wasm'));
      }
    });
  },
};

/** In Node the font reader's Unicode table is a file beside its source, which a bundle does not have. */
const inlineUnicodeTable: Plugin = {
  name: 'inline-unicode-table',
  setup(build) {
    build.onResolve({ filter: /^#binary-trie$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, 'binaryTrie.browser.js'),
    }));
  },
};

/** A library and a program in one `dist`, which is emptied once: with `clean`, each could delete the other. */
export function libraryAndProgram(entries: Options, bundle: Options): (flags: Options) => Promise<Options[]> {
  return async ({ dts }) => {
    if (dts) return [{ ...entries, clean: true }];
    await rm('dist', { recursive: true, force: true });
    return [entries, bundle];
  };
}

/** An importable entry: ESM and CommonJS, with its dependencies left to npm. */
export function library(entry: Options['entry']): Options {
  return {
    entry,
    format: ['esm', 'cjs'],
    target: 'node20',
    shims: true,
    silent: true,
    esbuildPlugins: [recordInputs, inlineUnicodeTable],
  };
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
    esbuildPlugins: [recordInputs, inlineUnicodeTable, carryRasteriser],
    outExtension: () => ({ js: '.cjs' }),
    esbuildOptions(options) {
      options.conditions = ['@cocos-mcp/source', 'module'];
      options.mainFields = ['module', 'main'];
    },
  };
}
