import { cpSync, existsSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

const extension = '../worker-extension/dist/cocos-mcp-server';

export default defineConfig({
  ...program({ 'cocos-mcp': 'src/main.ts', 'project-thread': 'src/headless/project-thread.ts' }),
  clean: true,
  async onSuccess() {
    if (existsSync(extension)) {
      cpSync(extension, 'dist/cocos-mcp-server', {
        recursive: true,
        filter: (path) => !/metafile-.*\.json$/.test(path),
      });
    }
    cpSync('../worker-core/dist/cocos-mcp-type-checker.cjs', 'dist/cocos-mcp-type-checker.cjs');
    cpSync('../manager/dist/cocos-mcp-manager.cjs', 'dist/cocos-mcp-manager.cjs');
  },
});
