// Serves a scratch copy of the fixture game, so that trying the tools never changes the checkout. It is removed at the end.
import { spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const scratch = join(mkdtempSync(join(tmpdir(), 'cocos-mcp-')), 'game');
await cp('fixtures/game', scratch, { recursive: true });

const command = ['packages/cli/bin/cocos-mcp.cjs', 'serve', scratch, ...process.argv.slice(2)];
const serve = spawn(process.execPath, command, { stdio: 'inherit' });
serve.on('exit', async (code) => {
  await rm(dirname(scratch), { recursive: true, force: true, maxRetries: 5 });
  process.exit(code ?? 0);
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => serve.kill('SIGTERM'));
