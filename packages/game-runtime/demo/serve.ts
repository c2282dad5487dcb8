// Serves the demo on loopback, and keeps a Manager up for it to connect to.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ensureManager, isPort, keepManagerUp } from '@cocos-mcp/manager/client';
import { context } from 'esbuild';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const { values } = parseArgs({ options: { port: { type: 'string' } } });
const wanted = values.port === undefined ? undefined : Number(values.port);
if (wanted !== undefined && !isPort(wanted)) throw new Error('--port takes a whole number from 1 to 65535.');
const bundle = here('../../manager/dist/cocos-mcp-manager.cjs');
const manager = await ensureManager({ bundle, port: wanted });
if (wanted !== undefined && wanted !== manager.port)
  console.error(`A Manager already runs on port ${manager.port}, so the demo uses that one.`);
// The page knows this port alone, so a Manager that dies has to come back on it.
await keepManagerUp({ bundle, port: manager.port });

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
