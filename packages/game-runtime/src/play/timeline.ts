import type { Engine, Hit, Point } from '../engine';
import type { ScheduledInput } from '../facts';
import { canvasOf, coverAt, locate, sendKey, sendPointer, sendText, sendTouches, spread } from '../page';
import { callTool } from '../tools';
import { type Fields, plain } from '../values';

/** An input under way. */
interface Gesture {
  input: ScheduledInput;
  hold(elapsed: number): void;
  release(): void;
}

// A held key repeats as it does on a desktop.
const REPEAT_DELAY_SECONDS = 0.5;
const REPEATS_PER_SECOND = 30;

const MAX_REPORTS = 50;

/** Delivers each input on its frames, and notes what came of it. */
export class Timeline {
  private readonly reports: Fields[] = [];
  private readonly waiting: ScheduledInput[];
  private active: Gesture[] = [];

  constructor(
    private readonly engine: Engine,
    inputs: ScheduledInput[],
    private readonly fps: number,
  ) {
    this.waiting = inputs.slice().sort((a, b) => a.frame - b.frame);
  }

  async deliver(frame: number): Promise<void> {
    this.active = this.active.filter((gesture) => {
      const elapsed = frame - gesture.input.frame;
      gesture.hold(elapsed);
      if (elapsed >= gesture.input.frames) gesture.release();
      return elapsed < gesture.input.frames;
    });
    while (this.waiting[0]?.frame === frame) {
      const input = this.waiting.shift() as ScheduledInput;
      if (input.call !== undefined) {
        const result = plain(await callTool(input.call, input.input), {
          brief: true,
          simplify: this.engine.simplify,
        });
        this.reports.push({ frame, call: input.call, result });
      } else if (input.text !== undefined) {
        this.reports.push({ frame, text: sendText(input.text) });
      } else {
        this.active.push(input.key === undefined ? this.press(input) : this.pressKey(input, input.key));
      }
    }
  }

  /** Nothing stays held down after a play that stopped early. */
  releaseAll(): void {
    for (const gesture of this.active.splice(0)) gesture.release();
  }

  summary(): Fields[] {
    const rest = this.reports.slice(MAX_REPORTS);
    const tail = { omitted: rest.length, missed: rest.filter(({ missed }) => missed).length || undefined };
    return this.reports.slice(0, MAX_REPORTS).concat(rest.length > 0 ? [tail] : []);
  }

  private pressKey(input: ScheduledInput, code: string): Gesture {
    const canvas = canvasOf(this.engine, 'input');
    let repeats = 0;
    sendKey(canvas, 'down', code);
    return {
      input,
      hold: (elapsed) => {
        if (elapsed / this.fps < REPEAT_DELAY_SECONDS + repeats / REPEATS_PER_SECOND) return;
        repeats++;
        sendKey(canvas, 'down', code, true);
      },
      release: () => sendKey(canvas, 'up', code),
    };
  }

  private press(input: ScheduledInput): Gesture {
    const { engine } = this;
    const canvas = canvasOf(engine, 'input');
    const { fingers, gap, button } = input;
    const place = input.tap ?? input.drag ?? input.pinch ?? [];
    const start = locate(engine, place);
    const end = input.to === undefined ? start : locate(engine, input.to);
    const first = spread(engine, start, gap?.[0]);
    const last = spread(engine, end, gap?.[1]);
    const report: Fields = { frame: input.frame, hit: engine.observe && null };
    this.reports.push(report);

    const cover = coverAt(canvas, start);
    if (cover) Object.assign(report, { hit: cover, missed: true } satisfies Hit);
    const observed = (send: () => void, aimedAt?: string): void => {
      if (cover) return;
      if (engine.observe) Object.assign(report, engine.observe(send, aimedAt));
      else send();
    };

    let at = first;
    const send = (kind: 'down' | 'move' | 'up', from: Point[] = at): void =>
      fingers
        ? sendTouches(engine, kind, fingers, at)
        : sendPointer(canvas, kind, at[0] as Point, from[0] as Point, button);
    observed(
      () => {
        if (!fingers) sendPointer(canvas, 'move', start, start, 'none');
        send('down');
      },
      typeof place === 'string' ? place : undefined,
    );
    return {
      input,
      hold: (elapsed) => {
        if (input.tap !== undefined) return;
        const from = at;
        const along = (a: number, b: number): number => a + ((b - a) * elapsed) / input.frames;
        at = first.map(
          (point, finger) => point.map((a, axis) => along(a, last[finger]?.[axis] as number)) as Point,
        );
        observed(() => send('move', from));
      },
      release: () => observed(() => send('up')),
    };
  }
}
