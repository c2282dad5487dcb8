import { readdirSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { defineConfig, type Options } from 'tsup';
import { program } from '../../tsup.base';

const FOLDER = 'dist/cocos-mcp-server';
const outDir = `${FOLDER}/dist`;

await rm('dist', { recursive: true, force: true });

/** What Creator loads itself ends in .js, as in every extension that is known to work, and may meet an older Creator. */
const loadedByCreator: Options = { outDir, outExtension: () => ({ js: '.js' }), target: 'node14.16' };

export default defineConfig([
  { ...program({ main: 'src/main.ts' }), ...loadedByCreator },
  {
    ...program({ panel: 'src/panel.ts' }),
    ...loadedByCreator,
    shims: false,
    // Creator takes the module itself for the panel's definition.
    footer: { js: 'module.exports = module.exports.default;' },
  },
  { ...program({ 'worker-process': 'src/worker-process.ts', recorder: 'src/recorder.ts' }), outDir },
  {
    ...program({ worker: 'src/worker.ts' }),
    outDir,
    async onSuccess() {
      await cp('static', FOLDER, { recursive: true });
      await cp('../../LICENSE', `${FOLDER}/LICENSE`);
      // Programs and data that are loaded from beside the Worker's bundle.
      for (const from of [
        '../manager/dist',
        '../worker-core/dist',
        '../game-runner/dist',
        '../project-model/dist',
      ]) {
        for (const file of readdirSync(from).filter((name) => name.startsWith('cocos-mcp-'))) {
          await cp(`${from}/${file}`, `${outDir}/${file}`, { recursive: true });
        }
      }
    },
  },
]);
