import { launchChromium } from '@test/engine-page';
import { copyFixture, editPackage } from '@test/projects';
import { serve } from '@test/serve';
import { expect, it, onTestFinished } from 'vitest';

const NAME = '<img src=x onerror="document.title=1"> & 金币';

it('shows projects, refusals and client entries live, and names as text', async () => {
  const served = await serve(copyFixture({ name: NAME }));
  onTestFinished(served.close);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 900, height: 860 } });
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(new URL('/', served.url).href);
  expect(await page.locator('li strong').allTextContents()).toEqual([NAME]);
  await page.getByText('Codex').first().click();

  const twin = await serve(copyFixture({ name: NAME }), { home: served.home });
  onTestFinished(twin.close);
  await page.getByText(twin.projectId).waitFor();
  expect(await page.getByText(`${served.projectId}~`).count()).toBe(2);
  editPackage(twin.root, { creator: { version: '2.4.13' } });
  await page.getByText('2.x project').waitFor();
  expect(await page.locator('.state').allTextContents()).toEqual(['ready', 'refused']);
  expect(await page.locator('details[open] pre').textContent()).toContain(served.url);
  expect([await page.locator('img, form, button').count(), await page.title(), complaints]).toEqual([
    0,
    'Cocos MCP',
    [],
  ]);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  await twin.close();
  await served.close();
  await page.getByText('The Manager has stopped').waitFor();
});
