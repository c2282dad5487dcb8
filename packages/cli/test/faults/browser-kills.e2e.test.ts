import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder } from '@test/projects';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { eventually, Rig } from './rig';
import { dice, PATIENCE, SOAK, sized, tell } from './size';
import { Flaws, flawOf } from './verdicts';
import { MENU } from './writes';

const SMALL = [160, 90];
const CALLS = {
  run: ['build_control.run', { scene: MENU, size: SMALL }],
  play: ['game_control.play', { scene: 'Level', frames: 600 }],
  picture: ['scene_query.picture', { document: MENU, painter: 'engine', size: 64 }],
  check: ['project_query.check', { run: true, under: MENU }],
};
/** By their command lines. */
const VICTIMS = {
  browser: /^(?!.*--type=).*--remote-debugging-pipe/s,
  game: /--type=renderer/,
  helpers: /--type=(gpu|utility)/,
};

describe.runIf(process.platform === 'linux' && hasWebBuild('killing the browser'))('a running game', () => {
  const temp = scratchFolder();
  let rig: Rig;

  /** The processes of our own browsers, which have their profiles in this test's folder. */
  function browsers(kind = /./): number[] {
    return readdirSync('/proc')
      .filter((pid) => {
        try {
          const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
          return command.includes(`--user-data-dir=${temp}/`) && kind.test(command);
        } catch {
          return false;
        }
      })
      .map(Number);
  }

  function signal(pids: number[], name: string): number {
    return pids.filter((pid) => {
      try {
        return process.kill(pid, name);
      } catch {
        return false;
      }
    }).length;
  }

  /** The first call after a kill may be the one that meets it. */
  async function runAgain() {
    const { body } = await rig.agent.call(...CALLS.run);
    return body.error?.code === 'GAME_LOST' ? rig.agent.ok(...CALLS.run) : body;
  }

  beforeAll(async () => {
    rig = await Rig.start({ env: { COCOS_MCP_ENGINE: WEB_BUILD, TMPDIR: temp } });
  }, PATIENCE);
  afterAll(async () => {
    signal(browsers(), 'SIGKILL');
    await rig.close();
  });

  it.runIf(SOAK)('gives up a browser that stands still', { timeout: PATIENCE }, async () => {
    await rig.agent.ok(...CALLS.run);
    expect(signal(browsers(VICTIMS.browser), 'SIGSTOP')).toBe(1);
    expect((await rig.agent.call(...CALLS.run)).body.error.code).toBe('GAME_LOST');
    await rig.agent.ok(...CALLS.run);
  });

  it('answers, runs again and leaves nothing behind, whatever is killed when', {
    timeout: PATIENCE,
  }, async () => {
    const [{ pick, below }, flaws] = [dice(), new Flaws()];
    const tally = { kills: sized(2, 20), hits: 0, refused: 0 };
    let longest = 0;
    for (let round = 0; round < tally.kills; round++) {
      const victim = ['Worker', 'browser', 'game', 'browser', 'helpers'][round % 5];
      const [action, input] = pick(Object.values(CALLS));
      const started = performance.now();
      // Without a browser, the kill can meet its start.
      const isCold = round > 0 && below(3) === 0;
      if (isCold) signal(browsers(VICTIMS.browser), 'SIGKILL');
      else expect(await runAgain()).toMatchObject({ scene: 'Menu' });
      await eventually(() => expect(browsers(VICTIMS.browser)).toHaveLength(isCold ? 0 : 1));
      longest ||= performance.now() - started;
      const reply = rig.agent.call(action, input);
      const delay = below(Math.ceil(longest / pick([1, 2, 8])));
      await sleep(delay);
      tally.hits += Math.sign(
        signal(victim === 'Worker' ? [rig.agent.process.pid] : browsers(VICTIMS[victim]), 'SIGKILL'),
      );
      const answer = await reply;
      const label = `${victim} killed ${delay} ms into ${action}`;
      if (answer.isError) tally.refused++;
      flaws.note(victim !== 'Worker' && flawOf(answer), label);
      flaws.note(answer.body?.job && 'no end', label);
      flaws.note(
        !isCold && victim !== 'helpers' && answer.text.includes('runtime_error') && 'the scene is blamed',
        label,
        answer.text,
      );
      if (victim !== 'Worker') continue;
      await eventually(() => expect(browsers(), label).toEqual([]));
      await rig.startWorker();
    }
    expect(await runAgain()).toMatchObject({ scene: 'Menu', errors: [] });
    expect(browsers(VICTIMS.browser)).toHaveLength(1);
    await rig.agent.close();
    // A browser that is killed leaves a folder of its own, with just a socket in it.
    const files = readdirSync(temp).filter((name) => !/chrom/i.test(name));
    expect({ flaws: flaws.list(), browsers: browsers(VICTIMS.browser), files }).toEqual({
      flaws: [],
      browsers: [],
      files: [],
    });
    tell('browser kills', tally);
  });
});
