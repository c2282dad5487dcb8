import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { mcpUrl, waitForGame } from '@cocos-mcp/manager/client';
import type { Page } from 'playwright-core';
import { type Agent, connectAgent } from './agent';
import { launchChromium } from './engine-page';
import { freePort, makeHome, type TestHome } from './home';
import { REPO } from './projects';

export const DEMO = join(REPO, 'packages/game-runtime/demo');

/** What `npm run demo:game` runs, in a home of its own, with the page open in Chromium and an agent connected. */
export async function openDemo(): Promise<Agent & { home: TestHome; page: Page }> {
  const home = await makeHome();
  const port = await freePort();
  const server = spawn(
    process.execPath,
    ['--import', 'tsx', '--conditions=@cocos-mcp/source', join(DEMO, 'serve.ts'), '--port', String(port)],
    {
      env: home.env,
      cwd: REPO,
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const ended = once(server, 'close');
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
  const url = /http:\S+/.exec(line)?.[0];
  if (!url) throw new Error('The demo did not start.');
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(url);
  const game = await waitForGame({ port }, { timeoutMs: 60_000 });
  const agent = await connectAgent(mcpUrl(port), game?.projectId);
  return {
    ...agent,
    home,
    page,
    async close() {
      await agent.close();
      await browser.close();
      server.kill();
      await ended;
      await home.killManager();
    },
  };
}
