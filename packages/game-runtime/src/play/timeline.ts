import type { TimedInput } from '@cocos-mcp/contract';
import type { Engine, Hit, Point } from '../engine';
import { canvasOf, coverAt, locate, sendKey, sendPointer, sendText } from '../page';
import { callTool } from '../tools';
import { type Fields, plain } from '../values';

/** The Manager has filled in when each input starts and how long it lasts. */
export type ScheduledInput = TimedInput & { frame: number; frames: number };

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
    const place = input.tap ?? input.drag ?? [];
    const start = locate(engine, place);
    const end = input.to === undefined ? start : locate(engine, input.to);
    const report: Fields = { frame: input.frame, hit: engine.observe && null };
    this.reports.push(report);

    const cover = coverAt(canvas, start);
    if (cover) Object.assign(report, { hit: cover, missed: true } satisfies Hit);
    const observed = (send: () => void, aimedAt?: string): void => {
      if (cover) return;
      if (engine.observe) Object.assign(report, engine.observe(send, aimedAt));
      else send();
    };

    let at = start;
    observed(
      () => {
        sendPointer(canvas, 'move', at);
        sendPointer(canvas, 'down', at);
      },
      typeof place === 'string' ? place : undefined,
    );
    return {
      input,
      hold: (elapsed) => {
        if (end === start) return;
        const from = at;
        const along = (axis: 0 | 1): number =>
          start[axis] + ((end[axis] - start[axis]) * elapsed) / input.frames;
        at = [along(0), along(1)] satisfies Point;
        observed(() => sendPointer(canvas, 'move', at, from, true));
      },
      release: () => observed(() => sendPointer(canvas, 'up', at)),
    };
  }
}
