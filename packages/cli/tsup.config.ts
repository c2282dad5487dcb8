import { cpSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

export default defineConfig({
  ...program({ 'cocos-mcp': 'src/main.ts', 'project-thread': 'src/headless/project-thread.ts' }),
  clean: true,
  async onSuccess() {
    cpSync('../worker-extension/dist/cocos-mcp-server', 'dist/cocos-mcp-server', {
      recursive: true,
      filter: (path) => !/metafile-.*\.json$/.test(path),
    });
    cpSync('../worker-core/dist/cocos-mcp-type-checker.cjs', 'dist/cocos-mcp-type-checker.cjs');
    cpSync('../manager/dist/cocos-mcp-manager.cjs', 'dist/cocos-mcp-manager.cjs');
  },
});
