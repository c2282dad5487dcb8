import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

export default defineConfig({
  ...program({ live: 'src/live/main.ts', 'live-probe': 'src/probe/main.ts' }),
  clean: true,
});
