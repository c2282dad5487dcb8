import { defineConfig } from 'tsup';
import { library, libraryAndProgram, program, recordInputs } from '../../tsup.base';
import { bundledTypings } from './bundled-typings';

export default defineConfig(
  libraryAndProgram(library({ index: 'src/index.ts' }), {
    ...program({ 'cocos-mcp-type-checker': 'src/scripts/checker/main.ts' }),
    minify: true,
    esbuildPlugins: [recordInputs, bundledTypings],
  }),
);
