import { type Editor, MENU, openEditor } from '@test/editor-driver';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';

let editor: Editor;
beforeAll(async () => {
  editor = await openEditor({ scene: MENU });
});
afterAll(() => editor.close());

test('16: content does not reach its file as it was sent', async () => {
  const stored = async (name: string, content: unknown) => {
    await editor.db('create-asset', `db://assets/${name}`, content);
    await editor.sim.settled();
    return editor.read(`db://assets/${name}`);
  };
  expect(JSON.parse(await stored('a.bin', Buffer.from('a')))).toEqual({ type: 'Buffer', data: [97] });
  expect(await stored('a.txt', 'a\r\nb')).toBe('a\nb');
  expect(await stored('Made.ts', "export const name = '<%Name%>';")).toBe("export const name = 'Made';");
});

test('17: a new camera is for a UI, and a new collider fits its node', async () => {
  const { scene, id, get } = editor;
  for (const component of ['cc.Camera', 'cc.BoxCollider2D'])
    await scene('create-component', { uuid: await id('Canvas/Mascot'), component });
  expect(await get('Canvas/Mascot', 'cc.Camera', 'projection')).toBe(0);
  expect(await get('Canvas/Mascot', 'cc.BoxCollider2D', 'size')).toEqual(
    await get('Canvas/Mascot', 'cc.UITransform', 'contentSize'),
  );
});

test('18: an unsaved scene holds a build, which cannot be stopped meanwhile', async () => {
  const { sim } = editor;
  const task = async () => (await sim.request('builder', 'query-tasks-info')).list[0];
  await sim.person.set('Canvas/Tip', 'Label.string', 'Not saved');
  await sim.request('builder', 'add-task', { platform: 'web-mobile' }, false);
  await vi.waitUntil(async () => (await task()).message.includes('onBeforeBuild'), 20_000);
  await sim.request('builder', 'break-task', (await task()).id);
  await vi.waitFor(
    async () => expect(await task()).toMatchObject({ state: 'processing', progress: 0 }),
    20_000,
  );
  await sim.person.save();
  await vi.waitUntil(async () => (await task()).state === 'success', 20_000);
});
