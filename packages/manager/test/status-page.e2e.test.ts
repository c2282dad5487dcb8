import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { hasEngine } from '@test/engine';
import { testEngineBuild } from '@test/engine-build';
import { launchChromium } from '@test/engine-page';
import { freePort } from '@test/home';
import { copyFixture, editPackage } from '@test/projects';
import { type Served, serve } from '@test/serve';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';

const NAME = '<img src=x onerror="document.title=1"> & 金币';

let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function started(...args: Parameters<typeof serve>) {
  const served = await serve(...args);
  onTestFinished(served.close);
  return served;
}

async function openPage({ url }: Served, locale = 'en-US') {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const context = await browser.newContext({ locale, permissions, viewport: { width: 900, height: 860 } });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(new URL('/', url).href);
  return page;
}

async function follow(page: Page, name: string) {
  const [opened] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name }).click(),
  ]);
  return opened;
}

async function keepScreenshot(page: Page, name: string) {
  const folder = process.env.COCOS_MCP_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `page-${name}.png`) });
}

it('shows projects, refusals and client entries live, and names as text', async () => {
  const served = await started(copyFixture({ name: NAME }));
  const page = await openPage(served);
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  expect(await page.locator('li strong').allTextContents()).toEqual([NAME]);
  await page.getByText('Codex').first().click();

  const twin = await started(copyFixture({ name: NAME }), { home: served.home });
  await page.getByText(twin.projectId).waitFor();
  expect(await page.getByText(`${served.projectId}~`).count()).toBe(2);
  editPackage(twin.root, { creator: { version: '2.4.13' } });
  await page.getByText('2.x project').waitFor();
  expect(await page.locator('.state').allTextContents()).toEqual(['Ready', 'Refused']);
  await page.locator('details[open] button').first().click();
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate('navigator.clipboard.readText()')).toContain(`url = "${served.url}"`);
  expect([await page.locator('img').count(), await page.title(), complaints]).toEqual([0, 'Cocos MCP', []]);
  await keepScreenshot(page, 'en');
});

it('checks each project, and says when a check did not run', async () => {
  const served = await started();
  const page = await openPage(served, 'zh-CN');
  await page.getByText('0 个错误，0 个警告').waitFor();
  rmSync(join(served.root, 'assets/prefabs/Coin.prefab'));
  await page.getByRole('button', { name: '重新检查' }).click();
  const { errors } = await served.ok('project_query.check');
  expect(errors).toBeGreaterThan(0);
  await page.getByText(`${errors} 个错误`).waitFor();
  expect(await page.locator('.notice b').allTextContents()).toContain('资源丢失');
  await keepScreenshot(page, 'zh');

  writeFileSync(join(served.root, 'settings/cocos-mcp.json'), '{"permissions":{"read":false}}');
  // The button has kept the focus.
  await page.keyboard.press('Enter');
  await page.getByText('检查未能运行。 此项目的“read”权限已关闭。').waitFor();
  expect(await page.locator('.check').count()).toBe(0);
});

it('gives each refusal in Chinese', async () => {
  const served = await started();
  const page = await openPage(served, 'zh-TW');
  const manifest = readFileSync(join(served.root, 'package.json'), 'utf8');
  const settings = 'settings/cocos-mcp.json';
  for (const [file, content, shown] of [
    [settings, '{"projectId":"other"}', '项目标识不一致'],
    [settings, '{"projectId":1}', 'projectId 必须是字符串'],
    [settings, '{"permissions":[]}', 'permissions 必须是对象'],
    [settings, '{"allowedHosts":1}', 'allowedHosts 必须是列表'],
    [settings, '{"permissions":{"read":1}}', '必须是 true 或 false'],
    [settings, '{"permissions":{"Scripts":false}}', '应写作 "script"'],
    [settings, '[]', '不是 JSON 对象'],
    [settings, '', '是空文件'],
    [settings, '{"a":', '内容不完整'],
    [settings, '{\n,}', '第 2 行不是有效的 JSON'],
    [settings, '<<<<<<< HEAD\n{}', '合并冲突标记'],
    ['package.json', manifest.replace(/3\.8\.\d+/, '2.4.13'), '2.x 项目（2.4.13）'],
    ['package.json', '{}', '没有 uuid'],
  ]) {
    writeFileSync(join(served.root, file), content);
    await page.getByText(shown).waitFor();
  }
  expect(await page.locator('.state').textContent()).toBe('已拒绝');
});

it('says what a game needs before it can be played, and takes no link from another site', async () => {
  const served = await started(copyFixture(), { env: { COCOS_MCP_ENGINE: '' } });
  const refusal = await follow(await openPage(served, 'zh-CN'), '试玩');
  await refusal.getByText('项目没有可用的引擎').waitFor();
  const headers = { 'sec-fetch-site': 'cross-site' };
  const foreign = await fetch(refusal.url(), { headers, redirect: 'manual' });
  expect([foreign.status, foreign.headers.get('location')]).toEqual([302, '/']);
});

it.runIf(hasEngine('the link that plays a game'))('plays a project', async () => {
  const served = await started(copyFixture(), { env: { COCOS_MCP_ENGINE: testEngineBuild() } });
  const page = await openPage(served);
  await follow(page, 'Play');
  const games = async () => (await served.ok('system_control.status')).games;
  await expect.poll(games, { timeout: 90_000 }).toMatchObject([{ scene: expect.any(String) }]);
});

it('says which port a Manager without --port takes', async () => {
  const served = await started();
  const port = await freePort();
  await served.home.run(['port', String(port)]);
  const page = await openPage(served);
  expect(await page.getByText(`starts without --port will use port ${port}`).count()).toBe(1);
});

it.skipIf(process.platform === 'win32')(
  'shows no state while the Manager is suspended, gone or replaced',
  async () => {
    const served = await started();
    const page = await openPage(served);
    const [state, pid] = [page.locator('.state'), served.home.managerPid()];
    process.kill(pid, 'SIGSTOP');
    try {
      await page.getByText('does not answer').waitFor();
      expect(await state.isVisible()).toBe(false);
    } finally {
      process.kill(pid, 'SIGCONT');
    }
    await state.waitFor();
    await served.close();
    await page.getByText('It comes back when').waitFor();

    const other = createServer((_request, response) => response.end('<section>Hello</section>'));
    other.listen(served.home.port, '127.0.0.1');
    onTestFinished(() => void other.close().closeAllConnections());
    await page.setViewportSize({ width: 900, height: 200 });
    await page.getByText('VS Code').first().scrollIntoViewIfNeeded();
    const alert = page.getByText('another program now has its port');
    await alert.waitFor();
    expect([await state.isVisible(), await page.getByText('Hello').count()]).toEqual([false, 0]);
    expect((await alert.boundingBox()).y).toBe(0);
  },
);
