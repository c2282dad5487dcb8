import { cpSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

export default defineConfig({
  ...program({ 'cocos-mcp': 'src/main.ts', 'project-thread': 'src/headless/project-thread.ts' }),
  clean: true,
  async onSuccess() {
    cpSync('../manager/dist/cocos-mcp-manager.cjs', 'dist/cocos-mcp-manager.cjs');
  },
});
