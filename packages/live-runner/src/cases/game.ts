import assert from 'node:assert/strict';
import type { ManagerStatus, PlayResult } from '@cocos-mcp/contract';
import { assertPicture, type CaseContext, LEVEL, type LiveCase, NotRun } from './case';

const RUNTIME = 'db://assets/cocos-mcp/runtime.ts';
const PLAYER = 'Canvas/Player';

/** Leaves the fixture's game running at the start of its level, and opens the preview if that is needed. */
async function startLevel({ agent, hasBrowser }: CaseContext): Promise<void> {
  if (!hasBrowser) throw new NotRun('The simulator starts no browser, so no game runs.');
  const isConnected = async (): Promise<boolean> =>
    ((await agent.json('system_control.status')).games as ManagerStatus['games']).some(
      ({ projectId }) => projectId === agent.fixture.projectId,
    );
  if (!agent.exists(RUNTIME)) await agent.write('project_edit.install_runtime', {});
  if (!(await isConnected())) {
    await agent.answer('build_control.preview', { scene: LEVEL, open: true });
    await agent.until('the game to connect', isConnected);
  }
  assert.equal((await agent.json('game_control.restart', { scene: 'Level' })).scene, 'Level');
}

async function playerPosition({ agent }: CaseContext): Promise<{ x: number; y: number }> {
  return (await agent.json('game_control.call', { tool: 'get_player_position' })).result as {
    x: number;
    y: number;
  };
}

export const gameCases: LiveCase[] = [
  {
    id: 'LIVE-RUNTIME-001',
    title: 'installs the game runtime, which the editor compiles without an error',
    kind: 'write',
    actions: ['project_edit.install_runtime'],
    async run({ agent }) {
      const { cursor } = await agent.json('project_query.logs');
      await agent.json('project_edit.install_runtime');
      assert.ok(agent.exists(`${RUNTIME}.meta`));
      assert.doesNotMatch(
        (await agent.answer('project_query.logs', { cursor, level: 'error' })).text,
        /runtime\.ts/,
      );
    },
  },
  {
    id: 'LIVE-RUN-001',
    title: "runs the editor's preview in a hidden browser, and stops it",
    kind: 'write',
    actions: ['build_control.run', 'build_control.stop'],
    async run({ agent, hasBrowser }) {
      if (!hasBrowser) throw new NotRun("The simulator's preview holds no game.");
      const game = await agent.json('build_control.run', { from: 'preview', scene: LEVEL });
      assert.deepEqual([game.scene, game.errors], ['Level', []]);
      assert.match((await agent.answer('game_query.tree')).text, /BonusCoin/);
      assert.deepEqual(await agent.json('build_control.stop'), { stopped: true });
    },
  },
  {
    id: 'LIVE-GAME-001',
    title: 'reads the running game',
    kind: 'write',
    actions: [
      'game_control.restart',
      'game_query.tree',
      'game_query.get',
      'game_query.logs',
      'game_query.screenshot',
    ],
    async run(context) {
      const { agent } = context;
      await startLevel(context);
      assert.match((await agent.answer('game_query.tree')).text, /BonusCoin/);
      assert.match((await agent.answer('game_query.get', { node: PLAYER })).text, /"speed":300/);
      assert.deepEqual((await agent.json('game_query.logs', { level: 'error' })).logs, []);
      assertPicture(await agent.answer('game_query.screenshot'));
    },
  },
  {
    id: 'LIVE-GAME-002',
    title: "moves the player with the game's own tool, and by setting it",
    kind: 'write',
    actions: ['game_query.list_tools', 'game_control.call', 'game_control.set'],
    async run(context) {
      const { agent } = context;
      await startLevel(context);
      assert.match((await agent.answer('game_query.list_tools')).text, /move_player/);
      await agent.json('game_control.call', { tool: 'move_player', input: { x: -40, y: 0, z: 0 } });
      assert.equal((await playerPosition(context)).x, -40);
      await agent.json('game_control.set', { node: PLAYER, props: { position: [0, 30, 0] } });
      assert.equal((await playerPosition(context)).y, 30);
    },
  },
  {
    id: 'LIVE-GAME-003',
    title: 'pauses, takes a key press and resumes',
    kind: 'write',
    actions: ['game_control.pause', 'game_control.input', 'game_control.resume'],
    async run(context) {
      const { agent } = context;
      await startLevel(context);
      assert.equal((await agent.json('game_control.pause')).paused, true);
      await agent.json('game_control.input', { inputs: [{ key: 'ArrowLeft', frames: 20 }] });
      assert.ok((await playerPosition(context)).x < 0, 'The player did not walk left.');
      assert.ok(!(await agent.json('game_control.resume')).paused);
    },
  },
  {
    id: 'LIVE-GAME-004',
    title: 'plays until a coin is picked up, the same way twice',
    kind: 'write',
    actions: ['game_control.play'],
    async run(context) {
      await startLevel(context);
      const play = (): Promise<PlayResult> =>
        context.agent.json('game_control.play', {
          restart: true,
          inputs: [{ key: 'ArrowRight', frames: 120 }],
          watch: [`${PLAYER}:position.x`],
          until: { watch: 'Canvas:Level.score', above: 0 },
        });
      const [first, second] = [await play(), await play()];
      assert.equal(first.stopped, 'until');
      assert.deepEqual([second.frames, second.digest], [first.frames, first.digest]);
    },
  },
  {
    id: 'LIVE-GAME-005',
    title: 'explains why two nodes do not collide',
    kind: 'write',
    actions: ['game_query.explain_collision'],
    async run(context) {
      await startLevel(context);
      const input = { node: PLAYER, other: 'Canvas/World/BonusCoin' };
      const { blocks, reasons } = await context.agent.json('game_query.explain_collision', input);
      assert.equal(blocks, false);
      assert.match(String(reasons), /collider/i);
    },
  },
  {
    id: 'LIVE-GAME-006',
    title: 'measures what a frame draws',
    kind: 'write',
    actions: ['game_query.stats'],
    async run(context) {
      const { agent } = context;
      await startLevel(context);
      const whole = await agent.json('game_query.stats');
      await agent.json('game_control.set', { node: PLAYER, props: { active: false } });
      const fewer = await agent.json('game_query.stats');
      assert.ok(Number(whole.drawCalls) > 0 && Number(whole.textureBytes) > 0, JSON.stringify(whole));
      assert.ok(Number(fewer.triangles) < Number(whole.triangles), 'Hiding the player saved no triangle.');
    },
  },
];
