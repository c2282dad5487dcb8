import { copyFixture } from '../test-support/projects';
import { serve } from '../test-support/serve';
import { hasWebBuild, WEB_BUILD } from '../test-support/web-build';
import { median, millisecondsOf, type Row, ratioRow } from './row';

const WARM_UP = 50;
const CALLS = 300;
const FRAME = 1000 / 60;

/** An MCP client's round trip to the sample game on a real engine, while it is paused and while it draws. */
export async function gameCommand(): Promise<Row[]> {
  if (!hasWebBuild('the suite game')) return [];
  const served = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: WEB_BUILD } });
  const move = async (x: number): Promise<void> => {
    const { result } = await served.ok('game_control.call', {
      tool: 'move_player',
      input: { x, y: 30, z: 0 },
    });
    if (result.x !== x) throw new Error(`move_player to ${x} answered ${JSON.stringify(result)}.`);
  };
  try {
    await served.ok('build_control.run', { scene: 'db://assets/scenes/Level.scene' });
    const rows: Row[] = [];
    for (const [action, state] of [
      ['pause', 'paused'],
      ['resume', 'running'],
    ]) {
      await served.ok(`game_control.${action}`);
      const times: number[] = [];
      for (let call = 0; call < WARM_UP + CALLS; call++) times.push(await millisecondsOf(() => move(call)));
      rows.push(
        ratioRow(`In-game command, ${state}, p50`, median(times.slice(WARM_UP)), FRAME, 1, 'a frame'),
      );
    }
    return rows;
  } finally {
    await served.close();
  }
}
