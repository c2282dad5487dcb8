import { copyFixture } from '@test/projects';
import { expect, it } from 'vitest';
import { randomPrefabWork } from './random-prefabs';
import { contentOf, LEVEL, prefab, treeOf } from './support';

it.each([LEVEL, prefab('Island')])(
  'random prefab work leaves the tree of %s as it should be',
  async (document) => {
    const root = copyFixture();
    const runs = Number(process.env.COCOS_MCP_PROPERTY_RUNS ?? 10);
    const done = await randomPrefabWork(root, document, runs, (url) => contentOf(treeOf(root, url).root));
    expect(Math.min(...Object.values(done))).toBeGreaterThan(2);
  },
);
