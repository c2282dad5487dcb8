import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Creator, startCreator } from '@test/creator';
import { MENU } from '@test/editor-driver';
import { launchChromium } from '@test/engine-page';
import { freePort } from '@test/home';
import { copyFixture } from '@test/projects';
import { BUILT_EXTENSION } from '@test/simulator';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';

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

async function openPanel(language: string) {
  const page = await browser.newPage({ viewport: { width: 520, height: 760 } });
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
  await page.close();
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
  await page.close();
});

it('gives the reason for a refusal', async () => {
  const page = await openPanel('en');
  writeFileSync(join(creator.root, 'settings/cocos-mcp.json'), JSON.stringify({ projectId: 'another' }));
  await page.getByText('Identity mismatch').waitFor();
  expect(await page.locator('.state').first().textContent()).toBe('Refused');
  await keepScreenshot(page, 'refused');
  await page.close();
});
