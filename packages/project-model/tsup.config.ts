import { existsSync, readdirSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { library, libraryAndProgram, program } from '../../tsup.base';

const folders = readdirSync('src').filter((name) => existsSync(`src/${name}/index.ts`));
const entries = Object.fromEntries(folders.map((name) => [name, `src/${name}/index.ts`]));

export default defineConfig(
  libraryAndProgram(
    // Split, so that every entry has the same classes. fontkit is ESM only, and layout cannot wait for an import.
    { ...library({ index: 'src/index.ts', ...entries }), splitting: true, noExternal: ['fontkit'] },
    { ...program({ 'cocos-mcp-model-reader': 'src/models/reader/main.ts' }), minify: true },
  ),
);
