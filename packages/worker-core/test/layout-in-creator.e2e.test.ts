import { startCreator } from '@test/creator';
import { write } from '@test/documents';
import { expect, it, onTestFinished } from 'vitest';

const document = 'db://assets/scenes/Menu.scene';

it('the installed extension warns of hidden UI, and sees unsaved edits', async () => {
  const creator = await startCreator({ scene: document });
  onTestFinished(() => creator.close());
  const spec = { name: 'Lost', template: 'Button', position: [5000, 0, 0] };
  const { body } = await write(creator, 'scene_edit.apply', document, { parent: 'Canvas', spec });
  expect(body.warnings).toEqual([
    expect.stringContaining('Canvas/Lost cannot be seen properly (off_screen)'),
  ]);
  const before = await creator.call('scene_query.picture', { document });
  expect(Buffer.from(before.image?.data ?? '', 'base64').toString('latin1', 1, 4)).toBe('PNG');

  await creator.sim.person.set('Canvas/Lost', 'position', { x: -400, y: 0, z: 0 });
  expect((await creator.ok('scene_query.layout', { document })).problems).toEqual([]);
  const after = await creator.call('scene_query.picture', { document });
  expect(after.image?.data).toEqual(expect.any(String));
  expect(after.image?.data).not.toBe(before.image?.data);
});
