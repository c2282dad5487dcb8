import { addWorktree, git, makeRepository, stdioAgent } from '@test/checkouts';
import { batch } from '@test/documents';
import { makeHome } from '@test/home';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { expect, it, onTestFinished } from 'vitest';

const LEVEL = 'db://assets/scenes/Level.scene';

it('two agents edit one scene in two worktrees, Git merges them, and the game has both changes', async () => {
  const [home, main] = [await makeHome({ COCOS_MCP_ENGINE: WEB_BUILD }), makeRepository()];
  expect((await home.run(['git-setup', main])).code).toBe(0);
  git(main, 'add', '.gitattributes');
  git(main, 'commit', '-m', 'Merge scenes by node');
  const linked = addWorktree(main);
  git(linked, 'checkout', '-b', 'other');
  const agents = [await stdioAgent(home, main), await stdioAgent(home, linked)];
  onTestFinished(async () => {
    for (const agent of agents) await agent.close();
    await home.killManager();
  });

  // Each puts a coin in the player's way, which is worth 5 without them.
  for (const [index, folder] of [main, linked].entries()) {
    const { body } = await batch(
      agents[index],
      LEVEL,
      { op: 'duplicate', node: 'Canvas/World/BonusCoin', name: `Coin${index}` },
      { op: 'set', node: `Canvas/World/Coin${index}`, components: { Coin: { value: [100, 2000][index] } } },
    );
    expect(body.status).toBe('applied');
    git(folder, 'commit', '-am', 'Add a coin');
  }
  git(main, 'merge', '--no-edit', 'other');
  expect((await agents[0].ok('project_query.check')).problems).toEqual([]);
  expect((await agents[0].call('scene_query.tree', { document: LEVEL })).text).toMatch(/(Coin[01] .*){2}/s);

  if (!hasWebBuild('playing a merged scene')) return;
  expect((await agents[0].ok('build_control.run', { scene: LEVEL })).errors ?? []).toEqual([]);
  const play = await agents[0].ok('game_control.play', {
    scene: 'Level',
    inputs: [{ key: 'ArrowRight', frames: 60 }],
    expect: [{ watch: 'Canvas:Level.score', equals: 2105 }],
  });
  expect(play).toMatchObject({ passed: true });
});
