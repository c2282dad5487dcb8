import { openDemo } from '../test-support/demo-game';
import { median, type Row } from './row';

const WARM_UP = 50;
const CALLS = 300;

/** Runs in the page: the times between its next frames. */
const FRAME_GAPS = `(async () => {
  const times = [];
  while (times.length <= 60) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
})()`;

/** An MCP client's round trip to the running demo game in Chromium, against that page's own frame. */
export async function gameCommand(): Promise<Row[]> {
  const demo = await openDemo();
  try {
    // A page that a busy machine slows down must not loosen the target.
    const frame = Math.min(1000 / 60, median(await demo.page.evaluate<number[]>(FRAME_GAPS)));
    const times: number[] = [];
    for (let call = -WARM_UP; call < CALLS; call++) {
      const x = 100 + Math.abs(call);
      const start = performance.now();
      const { result } = await demo.ok('game_control.call', {
        tool: 'move_player',
        input: { x, y: 30, z: 0 },
      });
      if (call >= 0) times.push(performance.now() - start);
      if (result.x !== x) throw new Error(`move_player to ${x} answered ${JSON.stringify(result)}.`);
    }
    const p50 = median(times);
    const detail = `${p50.toFixed(2)} ms against a frame of ${frame.toFixed(1)} ms; ${CALLS} calls of move_player`;
    return [{ name: 'In-game command, p50', value: p50 / frame, target: 1, unit: 'frames', detail }];
  } finally {
    await demo.close();
  }
}
