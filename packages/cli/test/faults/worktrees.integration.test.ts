import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { addWorktree, makeRepository, stdioAgent } from '@test/checkouts';
import { agentOf } from '@test/creator';
import { makeHome } from '@test/home';
import { copyFixture, projectIdOf } from '@test/projects';
import { expect, it, onTestFinished } from 'vitest';
import { dice, PATIENCE, sized, tell } from './size';

const ROUNDS = sized(4, 100);
const WRITES_PER_ROUND = 5;
/** What a call may meet while its folder or the Manager is away. */
const AWAY = ['PROJECT_NOT_FOUND', 'PROJECT_NOT_READY', 'WORKER_LOST', 'hung up'];

it('lands every write in the folder that its client meant, while clients and Managers come and go', {
  timeout: PATIENCE,
}, async () => {
  const { below } = dice();
  const home = await makeHome();
  const main = makeRepository();
  const roots = [main, addWorktree(main), addWorktree(main), copyFixture()];
  const agents = [await stdioAgent(home, main)];
  onTestFinished(() => Promise.all(agents.map((agent) => agent.close())).then(home.killManager));
  await agents[0].ok('system_control.wait_for_project');
  // It has learnt the bare uuid while that meant the main checkout, and never looks again.
  const http = await agentOf(home, projectIdOf(main));
  onTestFinished(http.close);
  for (const root of roots.slice(1, -1)) agents.push(await stdioAgent(home, root));

  const meant = new Map<string, { root: string; status?: string }>();
  const tally = { applied: 0, unknown: 0, refused: 0, clientsRestarted: 0, managersKilled: 0 };
  const write = async (agent, root, allowed = AWAY) => {
    const entry = { root };
    const name = `Mark${meant.size}.scene`;
    meant.set(name, entry);
    const { status, error } = await agent
      .call('scene_control.create', { document: `db://assets/${name}` })
      .then(
        ({ body }) => body,
        () => ({ status: 'unknown', error: { code: 'hung up' } }),
      );
    if (status !== 'applied') expect(allowed).toContain(error.code);
    entry.status = status;
    tally[status ?? 'refused']++;
  };
  const burst = async (...args) => {
    for (let count = 0; count < WRITES_PER_ROUND; count++) await write(...args);
  };
  for (let round = 0; round < ROUNDS; round++) {
    // From here on the bare uuid is ambiguous over HTTP.
    if (round === ROUNDS / 2) agents.push(await stdioAgent(home, roots.at(-1)));
    const leaving = round % 2 === 0 ? (round % 4 === 0 ? 0 : below(agents.length)) : undefined;
    if (leaving !== undefined) await agents[leaving].close();
    const disturb = async () => {
      if (leaving === undefined) await home.killManager();
      else agents[leaving] = await stdioAgent(home, roots[leaving]);
      tally[leaving === undefined ? 'managersKilled' : 'clientsRestarted']++;
    };
    await Promise.all([
      ...agents.map((agent, index) => index !== leaving && burst(agent, roots[index])),
      burst(http, main, [...AWAY, 'AMBIGUOUS_PROJECT']),
      disturb(),
    ]);
    for (const [index, agent] of agents.entries()) {
      await agent.ok('system_control.wait_for_project', { path: roots[index], timeoutMs: 50_000 });
      await write(agent, roots[index], []);
    }
  }

  const files = roots.map((root) => new Set(readdirSync(join(root, 'assets'))));
  for (const [name, { root, status }] of meant) {
    const holders = roots.filter((_root, index) => files[index].has(name));
    const expected = status === 'applied' || (status === 'unknown' && holders.length > 0) ? [root] : [];
    expect([name, holders]).toEqual([name, expected]);
  }
  tell('worktrees', { writes: meant.size, ...tally });
});
