// Serves the demo on loopback, and keeps a Manager up for it to connect to.
import { fileURLToPath } from 'node:url';
import { ensureManager, holdManager } from '@cocos-mcp/manager/client';
import { context } from 'esbuild';

const LEASE_MILLISECONDS = 60_000;
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const manager = await ensureManager({ bundle: here('../../manager/dist/cocos-mcp-manager.cjs') });
const hold = (): Promise<void> => holdManager(manager, 'demo', LEASE_MILLISECONDS);
await hold();
setInterval(hold, LEASE_MILLISECONDS / 2);

const page = await context({
  entryPoints: [here('main.ts'), here('index.html')],
  loader: { '.html': 'copy' },
  bundle: true,
  format: 'esm',
  outdir: here('served'),
  write: false,
  define: { MANAGER_PORT: String(manager.port) },
});
const { port } = await page.serve({ host: '127.0.0.1' });
console.log(`Open http://127.0.0.1:${port}/ to play. Agents connect to ${manager.url}`);
console.log(
  'To replay a playtest: node packages/cli/bin/cocos-mcp.cjs playtest packages/game-runtime/demo/first-coin.json',
);
