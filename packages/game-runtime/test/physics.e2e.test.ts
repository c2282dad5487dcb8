import { gameHosts } from '@test/engine-recorded-game';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

describe.each(gameHosts('physics in a browser'))('physics on %s', (_, { useGame, inBrowser }) => {
  const prepareGame = useGame();
  const itInBrowser = inBrowser ? it : () => {};
  let agent: Awaited<ReturnType<typeof prepareGame>>;

  beforeAll(async () => {
    agent = await prepareGame(['Lab.ts']);
    await agent.open({ size: [160, 90] });
  });
  afterAll(() => agent?.close());

  /** What `explain_collision` says of each pair before any frame has run, and what then happens. */
  async function explainThenRun(pairs, frames) {
    await agent.reload('Menu', 0);
    await agent.ok('game_control.call', { tool: 'build_pairs', input: { pairs } });
    const explained = [];
    for (const index of pairs.keys()) {
      explained.push(
        await agent.ok('game_query.explain_collision', { node: `P${index}/A`, other: `P${index}/B` }),
      );
    }
    await agent.ok('game_control.play', { frames });
    return { explained, happened: (await agent.ok('game_control.call', { tool: 'outcomes' })).result };
  }

  const types = ['none', 'static', 'kinematic', 'dynamic'];

  it.each([true, false])('explain_collision agrees with the physics (2D: %s)', async (is2d) => {
    const variations = [
      [{ listener: true }, { listener: true }],
      [{ listener: true }, { sensor: true }],
      [{ listener: true, group: 2 }, { listener: true }],
      ...(is2d
        ? [
            [{}, {}],
            [{ group: 2 }, { group: 2, listener: true }],
          ]
        : [[{ group: 2 }, { group: 2 }]]),
      ...['body', 'collider', 'node'].map((disabled) => [{ listener: true }, { listener: true, disabled }]),
    ];
    // They start slightly overlapping and head into each other, so that bodies which cannot move meet too.
    const pairs = types.flatMap((first) =>
      types.flatMap((second) =>
        variations.map(([a, b]) => ({
          is2d,
          sides: [
            { type: first, speed: 1, ...a },
            { type: second, x: 0.9, speed: -1, ...b },
          ],
        })),
      ),
    );
    if (is2d) {
      const moving = { type: 'dynamic', listener: true };
      pairs.push({
        is2d,
        joint: true,
        sides: [
          { ...moving, speed: 1 },
          { ...moving, x: 1.1, speed: -1 },
        ],
      });
    }
    const { explained, happened } = await explainThenRun(pairs, 12);
    const wrong = pairs.flatMap((pair, index) => {
      const { blocks, events, reasons } = explained[index];
      const agrees = blocks === happened[index].blocks && events === happened[index].events;
      return agrees && (blocks && events) === !reasons
        ? []
        : [JSON.stringify([pair.sides, happened[index], blocks, events, reasons])];
    });
    expect(wrong).toEqual([]);
    expect(new Set(happened.map((outcome) => JSON.stringify(outcome))).size).toBe(is2d ? 4 : 3);
  });

  it('warns of tunnelling where it happens, and not where it cannot', async () => {
    const fast = { type: 'dynamic', speed: 100, thickness: 0.1, listener: true };
    const wall = { x: 4.2, thickness: 0.1, listener: true };
    const pairs = [
      { is2d: true, sides: [fast, { ...wall, type: 'static' }] },
      { is2d: true, sides: [fast, { ...wall, type: 'dynamic' }] },
      {
        is2d: true,
        sides: [
          { ...fast, continuous: true },
          { ...wall, type: 'dynamic' },
        ],
      },
      { is2d: true, sides: [fast, { ...wall, type: 'static', sensor: true }] },
      { is2d: false, sides: [fast, { ...wall, type: 'static' }] },
      { is2d: false, sides: [fast, { ...wall, type: 'static', x: 6, thickness: 5 }] },
    ];
    const { explained, happened } = await explainThenRun(pairs, 12);
    const passedThrough = happened.map(({ events }) => !events);
    expect(passedThrough).toEqual([false, true, false, true, true, false]);
    expect(explained.map(({ warnings }) => /pass through/.test(warnings))).toEqual(passedThrough);
  });

  it('names a node without a collider, and a 2D collider against a 3D one', async () => {
    const side = { type: 'dynamic' };
    await explainThenRun(
      [true, false].map((is2d) => ({ is2d, sides: [side, { ...side, x: 5 }] })),
      1,
    );
    const reasons = async (node, other) =>
      (await agent.ok('game_query.explain_collision', { node, other })).reasons.join();
    expect(await reasons('P0/A', 'P1/A')).toMatch(/2D collider and the other a 3D/);
    expect(await reasons('P0', 'P0/B')).toMatch(/its child A has/);
    expect(await reasons('Canvas', 'P0/B')).toBe('Canvas has no collider.');
  });

  itInBrowser('keeps a move made while paused, even with a screenshot before the next frame', async () => {
    await explainThenRun([{ is2d: true, sides: [{ type: 'dynamic' }, { type: 'dynamic', x: 5 }] }], 2);
    await agent.ok('game_control.set', { node: 'P0/A', props: { position: [-500, 0] } });
    await agent.ok('game_query.screenshot');
    const expectation = { watch: 'P0/A:position.x', equals: -500, when: 'always' };
    expect(await agent.ok('game_control.play', { frames: 3, expect: [expectation] })).toMatchObject({
      passed: true,
    });
  });
});
