import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

export default defineConfig({ ...program({ 'creator-simulator': 'src/main.ts' }), clean: true });
