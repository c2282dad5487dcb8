import { defineConfig } from 'tsup';
import { library } from '../../tsup.base';

export default defineConfig({
  ...library({ index: 'src/index.ts', cocos: 'src/cocos/index.ts', driver: 'src/driver/index.ts' }),
  platform: 'neutral',
  target: 'es2020',
  shims: false,
  external: ['cc', 'cc/env'],
  clean: true,
});
