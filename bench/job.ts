import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../test-support/agent';
import { GAMES } from '../test-support/games';
import { copyFolder, scratchFolder } from '../test-support/projects';
import { serve } from '../test-support/serve';
import type { Row } from './row';
import { tokens } from './tokens';

/** A piece of an agent's work on a real game. */
export interface Job {
  name: string;
  /** Folders of `COCOS_MCP_GAMES`. The job runs on a copy of the first. */
  games: [string, ...string[]];
  target: { calls: number; tokens: number };
  /** Throws when the answer is wrong. What goes through `paid` is counted, and `free` is for setting up and checking. */
  run(tools: { paid: Agent['ok']; free: Agent['ok']; root: string }): Promise<void>;
}

export async function measure({ name, games, target, run }: Job): Promise<Row[]> {
  const absent = games.find((game) => !GAMES || !existsSync(join(GAMES, game)));
  if (absent) {
    console.log(`${name}: not run, as COCOS_MCP_GAMES ${GAMES ? `has no ${absent}` : 'is not set'}.`);
    return [];
  }
  const root = scratchFolder();
  copyFolder(join(GAMES, games[0]), root);
  const served = await serve(root);
  const costs: number[] = [];
  const paid: Agent['ok'] = async (action, args) => {
    const { text, body, isError } = await served.call(action, args);
    if (isError) throw new Error(`${action} failed: ${text}`);
    const request = { action: action.split('.')[1], projectId: served.projectId, ...args };
    costs.push(tokens(JSON.stringify(request)) + tokens(text));
    return body ?? text;
  };
  await run({ paid, free: served.ok, root }).finally(served.close);
  const total = costs.reduce((sum, cost) => sum + cost, 0);
  return [
    { name, value: costs.length, target: target.calls, unit: 'calls', detail: `${games[0]}, answer checked` },
    { name: '', value: total, target: target.tokens, unit: 'tokens', detail: costs.join(' + ') },
  ];
}
