import { type Creator, startCreator } from '@test/creator';
import { write } from '@test/documents';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { NODE_TEMPLATES } from '../../worker-core/src/scene/templates';
import { WORLD_TEMPLATES } from '../../worker-core/src/scene/templates/world';

const MENU = 'db://assets/scenes/Menu.scene';

let creator: Creator;
beforeAll(async () => {
  creator = await startCreator({ scene: MENU });
});
afterAll(() => creator.close());

it.each(Object.keys(NODE_TEMPLATES))('builds the %s template in the open scene', async (template) => {
  const parent = template in WORLD_TEMPLATES || template === 'Canvas' ? undefined : 'Canvas';
  const spec = { name: `My${template}`, template };
  const { body, text } = await write(creator, 'scene_edit.apply', MENU, { parent, spec });
  expect(body, text).toMatchObject({ status: 'applied', verification: { status: 'verified' } });
});
