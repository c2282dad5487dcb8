import { cp } from 'node:fs/promises';
import { defineConfig } from 'tsup';
import { carryRasteriser, program } from '../../tsup.base';

const options = program({
  'cocos-mcp': 'src/main.ts',
  'cocos-mcp-check': 'src/check-main.ts',
  'cocos-mcp-call': 'src/call-main.ts',
  'cocos-mcp-git': 'src/git-main.ts',
  'cocos-mcp-serve': 'src/serve-main.ts',
  'project-thread': 'src/headless/project-thread.ts',
});

export default defineConfig({
  ...options,
  clean: true,
  shims: false,
  inject: ['tools-url.js'],
  define: { 'import.meta.url': 'toolsUrl' },
  esbuildPlugins: options.esbuildPlugins?.filter((plugin) => plugin !== carryRasteriser),
  onSuccess: () =>
    cp('../worker-extension/dist/cocos-mcp-server', 'dist/cocos-mcp-server', {
      recursive: true,
      filter: (path) => !/metafile-.*\.json$/.test(path),
    }),
});
