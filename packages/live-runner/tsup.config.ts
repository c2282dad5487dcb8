import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

export default defineConfig({ ...program({ 'creator-simulator': 'src/simulator/main.ts' }), clean: true });
