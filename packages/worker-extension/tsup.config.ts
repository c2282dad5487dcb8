import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

export default defineConfig({ ...program({ index: 'src/index.ts' }), clean: true });
