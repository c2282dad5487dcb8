import { defineConfig } from 'tsup';
import { library, libraryAndProgram, program } from '../../tsup.base';

export default defineConfig(
  libraryAndProgram(library({ index: 'src/index.ts' }), {
    ...program({ 'cocos-mcp-game-tools': 'src/tools/main.ts' }),
    minify: true,
    // Babel would use it only to load a configuration file, and gets none.
    noExternal: [/^(?!@babel\/preset-typescript|bufferutil$|utf-8-validate$)/],
    external: ['@babel/preset-typescript', 'bufferutil', 'utf-8-validate'],
  }),
);
