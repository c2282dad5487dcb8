import { fileURLToPath } from 'node:url';
import { hasEngine, type NodeEngine, startEngine } from '@test/engine';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

describe.runIf(hasEngine('the fixture game in the engine'))('the fixture game', () => {
  let engine: NodeEngine;
  beforeAll(async () => {
    engine = await startEngine(fileURLToPath(new URL('../../../fixtures/game', import.meta.url)));
  });
  afterAll(() => engine.close());

  it.each(['scenes/Menu.scene', 'scenes/Level.scene', 'prefabs/Island.prefab', 'resources/Toast.prefab'])(
    'runs %s with no errors or warnings',
    async (path) => {
      const { errors, warnings, notImported } = await engine.run(`db://assets/${path}`);
      expect([...errors, ...warnings, ...notImported]).toEqual([]);
    },
  );

  it('has overrides of each kind that all reach their targets', async () => {
    const { root } = await engine.expand('db://assets/scenes/Level.scene');
    const node = (path: string) => root.getChildByPath(`Canvas/World/${path}`);
    const coin = (path: string) => node(path).getComponent('Coin');

    expect(['Left', 'Middle', 'Right'].map((name) => coin(`EastIsland/Row/${name}`).value)).toEqual([
      5, 2, 3,
    ]);
    expect(node('EastIsland/Row').getComponent('CoinRow').leaderScale).toBe(1.5);
    expect(node('EastIsland/Sign').active).toBe(false);
    for (const mounted of ['Hint', 'Ground/Shell', 'Row/Star'])
      expect(node(`EastIsland/${mounted}`)).toBeTruthy();
    expect(node('EastIsland/Row/Right/Icon').getComponent('Spin').degreesPerSecond).toBe(180);
    expect(node('EastIsland/Row/Left/Sparkle').getComponent('Spin')).toBeNull();
    expect(coin('BonusCoin').reveals === node('EastIsland/Sign')).toBe(true);
    expect(node('WestIsland/Row').getComponent('CoinRow').leader === coin('WestIsland/Row/Middle')).toBe(
      true,
    );
  });
});
