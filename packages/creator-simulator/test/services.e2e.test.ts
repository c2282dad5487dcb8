import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Editor, LEVEL, MENU, openEditor, text, writeFiles } from '@test/editor-driver';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

let editor: Editor;
beforeAll(async () => {
  editor = await openEditor({ scene: MENU });
});
afterAll(() => editor.close());

const facts = () =>
  editor.sim.request<{ logs: { message: string }[]; heard: number; selected: string[] }>('probe', 'facts');

describe('the asset database', () => {
  test('notices a file only on refresh', async () => {
    const { sim, db, root } = editor;
    writeFiles(root, { 'assets/新 folder/a.txt': 'a' });
    await sim.settled();
    expect(await db('query-asset-info', 'db://assets/新 folder/a.txt')).toBeNull();
    await db('refresh-asset', 'db://assets');
    await sim.settled();
    expect(await db('query-asset-info', 'db://assets/新 folder/a.txt')).toMatchObject({
      importer: 'text',
      imported: true,
    });
    expect(await db('query-asset-info', join(root, 'assets', '新 folder', 'a.txt'))).toBeNull();
  });

  test('gives an image a sprite frame only when its meta asks for one', async () => {
    const { sim, db, root, uuid, read } = editor;
    const url = 'db://assets/hero.png';
    writeFileSync(join(root, 'assets/hero.png'), readFileSync(join(root, 'assets/textures/player.png')));
    await db('refresh-asset', url);
    await sim.settled();
    const meta = await db<{ subMetas: object }>('query-asset-meta', url);
    expect(Object.keys(meta.subMetas)).toEqual(['6c48a']);
    await db(
      'save-asset-meta',
      await uuid(url),
      JSON.stringify({ ...meta, userData: { type: 'sprite-frame' } }),
    );
    await sim.settled();
    const { width, height, trimX, offsetY } = JSON.parse(read('db://assets/textures/player.png.meta'))
      .subMetas.f9941.userData;
    expect(JSON.parse(read(`${url}.meta`)).subMetas.f9941.userData).toMatchObject({
      width,
      height,
      trimX,
      offsetY,
    });
  });

  test('keeps uuids on a move and renews them on a copy', async () => {
    const { sim, db, uuid } = editor;
    const coin = await uuid('db://assets/textures/coin.png');
    await db('copy-asset', 'db://assets/textures', 'db://assets/textures', { rename: true });
    await db('move-asset', 'db://assets/textures', 'db://assets/art');
    await sim.settled();
    expect(await db('query-url', coin)).toBe('db://assets/art/coin.png');
    expect(await uuid('db://assets/textures-001/coin.png')).toMatch(/^[0-9a-f-]{36}$/);
    expect(await db('query-asset-users', `${coin}@f9941`)).toContain(
      await uuid('db://assets/prefabs/Coin.prefab'),
    );
    expect(await db('query-asset-users', coin)).toEqual([`${coin}@6c48a`]);
  });

  test('reports a script that does not parse only in the log', async () => {
    await editor.db('create-asset', 'db://assets/Broken.ts', 'class {');
    await editor.sim.settled();
    expect((await facts()).logs.at(-1)?.message).toContain('Broken.ts');
    expect(readFileSync(join(editor.root, 'temp/logs/project.log'), 'utf8')).toMatch(
      / - error: .*Broken\.ts.*\r\n/,
    );
  });
});

describe('the other packages', () => {
  test('builds fail, are refused when busy, and can be cancelled', async () => {
    const builder = <Reply>(...args: [string, ...unknown[]]) => editor.sim.request<Reply>('builder', ...args);
    expect(await builder('add-task', { platform: 'toaster' })).toBe(2);
    await editor.sim.configure({ build: 'failure' });
    expect(await builder('add-task', { platform: 'web-mobile' }, true)).toBe(34);
    await editor.sim.configure({ build: 'hold' });
    expect(await builder('add-task', { platform: 'web-mobile', taskId: '7' })).toBe(1);
    expect(await builder('add-task', { platform: 'web-mobile' })).toBe(0);
    await builder('break-task', '7');
    await expect
      .poll(() => builder('query-tasks-info'))
      .toMatchObject({ free: true, list: [{ state: 'failure' }, { state: 'cancel' }] });
  });

  test('the preview url needs its address replaced, and each open adds a tab', async () => {
    const { sim } = editor;
    const url = new URL(await sim.request('preview', 'query-preview-url'));
    expect(url.hostname).not.toBe('127.0.0.1');
    expect(await (await fetch(`http://127.0.0.1:${url.port}`)).text()).toContain('GameCanvas');
    for (const message of ['open-terminal', 'open-terminal', 'reload-terminal'])
      await sim.request('preview', message);
    expect(await sim.pages()).toMatchObject([{ reloads: 1 }, { reloads: 1 }]);
  });

  test('a new design resolution is stored and moves the Canvas', async () => {
    const { sim, root, node } = editor;
    await sim.request('project', 'set-config', 'project', 'general.designResolution', {
      width: 800,
      height: 600,
    });
    await expect.poll(async () => (await node('Canvas')).position.value).toMatchObject({ x: 400, y: 300 });
    expect(readFileSync(join(root, 'settings/v2/packages/project.json'), 'utf8')).toContain('800');
  });

  test('a hidden window captures nothing', async () => {
    expect(await editor.sim.request('probe', 'capture')).toBeGreaterThan(100);
    await editor.sim.configure({ windowHidden: true });
    expect(await editor.sim.request('probe', 'capture')).toBe(0);
  });
});

describe('extensions and faults', () => {
  const rename = async (name: string) =>
    editor.sim.request('probe', 'relay', 'scene', 'set-property', {
      uuid: await editor.id('Canvas/Tip'),
      path: '__comps__.1.string',
      dump: text(name),
    });
  const tip = () => editor.get('Canvas/Tip', 'cc.Label', 'string');

  test('a dropped write says true, and a hung one lands when released', async () => {
    const { sim } = editor;
    await sim.resetMessages();
    await sim.fault({ message: 'scene/set-property', kind: 'drop', skip: 1 });
    expect([await rename('first'), await rename('dropped'), await tip()]).toEqual([true, true, 'first']);
    await sim.fault({ message: 'scene/set-property', kind: 'hang' });
    const late = rename('late');
    await sim.held();
    expect(await tip()).toBe('first');
    await sim.release();
    await late;
    expect(await tip()).toBe('late');
    expect(await sim.messages()).toHaveLength(3);
  });

  test('only declared messages and broadcasts reach an extension', async () => {
    const { sim, id } = editor;
    await expect(sim.request('probe', 'undeclared')).rejects.toThrow('Message does not exist');
    const { heard } = await facts();
    await sim.person.open(LEVEL);
    await sim.person.select('Canvas');
    await expect.poll(facts).toMatchObject({ heard: heard + 1, selected: [await id('Canvas')] });
  });

  test('quitting unloads, and a crash does not', async () => {
    const crashing = await openEditor();
    await crashing.sim.fault({ message: 'scene/query-dirty', kind: 'crash' });
    await expect(crashing.sim.request('probe', 'relay', 'scene', 'query-dirty')).rejects.toThrow('has ended');
    await editor.sim.quit();
    expect([editor, crashing].map(({ root }) => existsSync(join(root, 'temp/unloaded')))).toEqual([
      true,
      false,
    ]);
    await crashing.close();
  });
});
