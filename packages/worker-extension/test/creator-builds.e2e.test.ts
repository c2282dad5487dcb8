import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Creator, startCreator } from '@test/creator';
import { batch, textOf } from '@test/documents';
import { COIN, LEVEL, MENU } from '@test/editor-driver';
import { afterEach, expect, it, vi } from 'vitest';

let creator: Creator;

async function start(env: Record<string, string> = {}, scene = MENU) {
  creator = await startCreator({ scene, env });
  return creator.sim;
}
afterEach(() => creator.close());

const builder = () =>
  creator.sim.request<{ free: boolean; list: { progress: number }[] }>('builder', 'query-tasks-info');
const hide = (node: string) => ({ op: 'set', node, props: { active: false } });

it('applies dirtyPolicy before a build, to the scene behind a prefab too', async () => {
  const sim = await start();
  await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
  await sim.person.open(COIN);
  expect((await creator.call('build_control.build')).body.error?.code).toBe('DOCUMENT_DIRTY');
  expect(await builder()).toMatchObject({ free: true, list: [] });
  expect((await creator.ok('build_control.build', { dirtyPolicy: 'save' })).status).toBe('succeeded');
  expect(textOf(creator.root, MENU)).toContain('Theirs');
  expect(await sim.person.showing()).toBe(COIN);
});

it('builds after our own write has left a mark on the scene', async () => {
  const sim = await start({}, LEVEL);
  await sim.person.open(COIN);
  await batch(creator, COIN, hide('Coin/Icon'));
  await sim.person.close();
  expect((await creator.ok('build_control.build')).status).toBe('succeeded');
});

it('gives up on a build that an edit has stalled, and says why', async () => {
  const sim = await start({ COCOS_MCP_EDITOR_TIMEOUT_MS: '3000' });
  await sim.fault({ message: 'builder/add-task', kind: 'hang' });
  const call = creator.call('build_control.build');
  await sim.held();
  await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
  await sim.release();
  expect((await call).body).toMatchObject({ status: 'failed', errors: [expect.stringContaining('unsaved')] });
});

it('names the folder that the builder chose', async () => {
  await start({ COCOS_MCP_SIMULATOR_SWITCHES: 'outputNameGrows,taskTakesOutputName' });
  for (const name of ['cocos-mcp-web-mobile', 'cocos-mcp-web-mobile-001']) {
    const { output } = await creator.ok('build_control.build');
    expect([basename(output), existsSync(join(output, 'index.html'))]).toEqual([name, true]);
  }
  expect((await builder()).list).toHaveLength(1);
});

it("refuses a write while the person's build has paused the asset database", async () => {
  const sim = await start({ COCOS_MCP_SIMULATOR_SWITCHES: 'buildPausesAssets' });
  await sim.configure({ build: 'hold' });
  await sim.request('builder', 'add-task', { platform: 'web-desktop' }, false);
  await vi.waitFor(async () => expect((await builder()).list[0].progress).toBeGreaterThan(0), 20_000);
  expect((await batch(creator, MENU, hide('Canvas/Tip'))).body.error?.code).toBe('EDITOR_BUSY');
  await sim.configure({ build: 'success' });
  await vi.waitFor(async () => expect((await builder()).free).toBe(true), 20_000);
  expect((await batch(creator, MENU, hide('Canvas/Tip'))).body.status).toBe('applied');
});
