import { defineConfig } from 'tsup';
import { library, libraryAndProgram, program } from '../../tsup.base';

const entries = library({ index: 'src/index.ts', client: 'src/client/index.ts', view: 'src/view/index.ts' });
const bundle = { ...program({ 'cocos-mcp-manager': 'src/main.ts' }), minify: true, keepNames: true };

export default defineConfig(libraryAndProgram(entries, bundle));
