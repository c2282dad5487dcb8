import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { type Creator, startCreator } from '@test/creator';
import { MENU } from '@test/editor-driver';
import { launchChromium } from '@test/engine-page';
import { freePort } from '@test/home';
import { copyFixture } from '@test/projects';
import { BUILT_EXTENSION } from '@test/simulator';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';

const NAME = '<b>金币</b> Meadow';

/** Mounts a panel as Creator does: its template and style in a shadow root, and `$` resolved before `ready`. */
const MOUNT = `
  const module = { exports: {} };
  window.Editor = {
    Panel: { define: (definition) => definition },
    I18n: { getLanguage: () => language },
    Message: { request: (...args) => window.request(...args) },
    Clipboard: { write: (_type, text) => { window.copied = text; } },
  };
  new Function('module', 'exports', source)(module, module.exports);
  const { template, style, $, ready } = module.exports;
  const root = document.querySelector('div').attachShadow({ mode: 'open' });
  root.innerHTML = '<style>' + style + '</style>' + template;
  ready.call({ $: Object.fromEntries(Object.entries($).map(([name, selector]) => [name, root.querySelector(selector)])) });`;

let creator: Creator;
let browser: Browser;

beforeAll(async () => {
  [creator, browser] = await Promise.all([
    startCreator({ root: copyFixture({ name: NAME }), scene: MENU }),
    launchChromium(),
  ]);
});
afterAll(() => Promise.all([browser.close(), creator.close()]));

async function openPanel(language: string, height = 760) {
  const page = await browser.newPage({ viewport: { width: 520, height } });
  onTestFinished(() => page.close());
  const { panels } = JSON.parse(readFileSync(join(BUILT_EXTENSION, 'package.json'), 'utf8'));
  const source = readFileSync(join(BUILT_EXTENSION, `${panels.default.main}.js`), 'utf8');
  await page.exposeFunction('request', creator.sim.request);
  await page.setContent(
    '<body style="margin:0;background:#2b2b2b;color:#ccc;font-family:sans-serif"><div style="height:100vh"></div>',
  );
  await page.evaluate(
    `((source, language) => {${MOUNT}})(${JSON.stringify(source)}, ${JSON.stringify(language)})`,
  );
  await page.getByText(creator.projectId).waitFor();
  return page;
}

async function keepScreenshot(page: Page, name: string) {
  const folder = process.env.COCOS_MCP_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `panel-${name}.png`) });
}

it('shows the connection, and copies the id and a configuration', async () => {
  const page = await openPanel('en');
  expect(await page.locator('.state').textContent()).toBe('Ready');
  expect(await page.locator('dd').first().textContent()).toBe(NAME);
  await keepScreenshot(page, 'en');
  await page.getByRole('button', { name: 'Copy' }).first().click();
  expect(await page.evaluate('window.copied')).toBe(creator.projectId);
  await page.getByText('Claude Code').click();
  await page.locator('details[open] button').click();
  expect(JSON.parse(await page.evaluate('window.copied')).mcpServers.cocos.url).toBe(creator.home.url);
});

it('switches a permission, and stores a desired port', async () => {
  const page = await openPanel('zh');
  expect(await page.locator('.state').textContent()).toBe('就绪');
  const read = async () => (await creator.call('project_query.info')).body.error?.code;
  await page.getByLabel('读取场景').uncheck();
  await expect.poll(read, { timeout: 20_000 }).toBe('PERMISSION_DENIED');

  const desiredPort = await freePort();
  await page.getByLabel('期望').fill(String(desiredPort));
  await page.getByRole('button', { name: '保存' }).click();
  await page.getByText('期望端口才会生效').waitFor();
  expect(await page.locator('#active-port').textContent()).toBe(String(creator.home.port));
  expect(await creator.ok('system_control.status')).toMatchObject({ desiredPort });
  await keepScreenshot(page, 'zh');
  await page.getByLabel('读取场景').check();
  await expect.poll(read, { timeout: 20_000 }).toBeUndefined();
});

const settingsFile = () => join(creator.root, 'settings/cocos-mcp.json');
const switchedOff = () =>
  Object.entries(JSON.parse(readFileSync(settingsFile(), 'utf8')).permissions).flatMap(([name, on]) =>
    on ? [] : name,
  );

it('keeps the focus on a switch, so that the keyboard reaches the next', async () => {
  const page = await openPanel('en');
  await page.getByLabel('Write scripts').focus();
  await page.keyboard.press('Space');
  await expect.poll(switchedOff, { timeout: 20_000 }).toEqual(['script']);
  // Past a refresh.
  await page.waitForTimeout(1500);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await expect.poll(switchedOff, { timeout: 20_000 }).toEqual(['script', 'delete']);
});

it('keeps its controls when the stored port is no port, and mends it', async () => {
  writeFileSync(join(creator.home.folder, 'config.json'), '{"desiredPort":"abc"}');
  const page = await openPanel('zh');
  await page.getByText('desiredPort 是 "abc"').waitFor();
  expect(await page.locator('.state').textContent()).toBe('就绪');
  expect(await page.getByLabel('读取场景').isChecked()).toBe(true);
  await page.getByLabel('期望').fill(String(creator.home.port));
  await page.keyboard.press('Enter');
  await page.getByText('desiredPort 是 "abc"').waitFor({ state: 'detached' });
  expect(await page.getByRole('alert').count()).toBe(0);
});

it('warns of a busy port, where the person can see it', async () => {
  const port = await freePort();
  const other = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  onTestFinished(() => void other.close());
  const page = await openPanel('zh', 200);
  await page.getByLabel('期望').fill(String(port));
  await page.getByRole('button', { name: '保存' }).click();
  await page.getByText('Claude Code').scrollIntoViewIfNeeded();
  const alert = page.getByRole('alert');
  expect(await alert.textContent()).toContain(`端口 ${port} 已被其他程序占用`);
  const { y, height } = await alert.boundingBox();
  expect([y >= 0, y + height <= 200]).toEqual([true, true]);
  await keepScreenshot(page, 'busy');
});

it.skipIf(process.platform === 'win32')('does not show Ready while the Manager is suspended', async () => {
  const page = await openPanel('en');
  const pid = creator.home.managerPid();
  process.kill(pid, 'SIGSTOP');
  try {
    await page.getByText('The Manager does not answer').waitFor();
    expect(await page.locator('.state').allTextContents()).toEqual(['No answer']);
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await page.getByText('Ready', { exact: true }).waitFor();
});

it('gives the reason for a refusal, in its language', async () => {
  const [english, chinese] = [await openPanel('en'), await openPanel('zh')];
  writeFileSync(settingsFile(), JSON.stringify({ projectId: 'another' }));
  await english.getByText('Identity mismatch').waitFor();
  await chinese.getByText('项目标识不一致').waitFor();
  expect(await english.locator('.state').first().textContent()).toBe('Refused');
  await keepScreenshot(chinese, 'refused');
});
