import { cp } from 'node:fs/promises';
import { defineConfig } from 'tsup';
import { program } from '../../tsup.base';

export default defineConfig({
  ...program({
    'cocos-mcp': 'src/main.ts',
    'cocos-mcp-git': 'src/git-main.ts',
    'project-thread': 'src/headless/project-thread.ts',
  }),
  clean: true,
  async onSuccess() {
    await cp('../worker-extension/dist/cocos-mcp-server', 'dist/cocos-mcp-server', {
      recursive: true,
      filter: (path) => !/metafile-.*\.json$/.test(path),
    });
    await cp('../worker-core/dist/cocos-mcp-type-checker.cjs', 'dist/cocos-mcp-type-checker.cjs');
    await cp('../game-runner/dist/cocos-mcp-game-tools.cjs', 'dist/cocos-mcp-game-tools.cjs');
    await cp('../project-model/dist/cocos-mcp-model-reader.cjs', 'dist/cocos-mcp-model-reader.cjs');
    await cp('../manager/dist/cocos-mcp-manager.cjs', 'dist/cocos-mcp-manager.cjs');
  },
});
