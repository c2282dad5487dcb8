// Gives the recorded answers. It makes none up: a question that the engine was not asked is a fault.
import type { Peer, Question, Step, Trace, Wire } from './trace';

const brief = (value: unknown): string => JSON.stringify(value)?.slice(0, 300) ?? 'nothing more';

export class Replayer implements Peer {
  callback: Peer['callback'];
  /** The first departure from the trace. It is kept, as the code under test may catch what is thrown. */
  private fault?: Error;
  private position = 0;
  private depth = 0;

  constructor(readonly trace: Trace) {}

  read(question: Question): Wire {
    const { position } = this;
    const answers = this.trace.reads[JSON.stringify(question)];
    const answer = answers?.find(([first, last]) => first <= position && position <= last);
    if (this.fault || !answer) throw this.depart(`the engine was not asked ${brief(question)}`);
    return answer[2];
  }

  act(question: Question): Wire {
    if (this.depth === 0) while (this.callBack());
    this.expect(['act', question]);
    this.depth++;
    while (this.callBack());
    this.depth--;
    const result = this.trace.steps[this.position++] as ['result', Wire];
    if (this.depth === 0) this.callBackLater();
    return result[1];
  }

  /** Throws unless our code did all that it did with the real engine, and nothing else. */
  finish(): void {
    while (!this.fault && this.callBack());
    const left = this.trace.steps[this.position];
    if (this.fault || left) throw this.depart(`our code did not go on to ${brief(left)}`);
  }

  /** What the engine did in its own time, such as ending a load, comes when our code is waiting. */
  private callBackLater(): void {
    if (this.trace.steps[this.position]?.[0] !== 'callback') return;
    const { position } = this;
    setImmediate(() => {
      if (this.fault || this.position !== position) return;
      try {
        this.callBack();
        this.callBackLater();
      } catch {
        // `finish` reports it.
      }
    });
  }

  private callBack(): boolean {
    const step = this.trace.steps[this.position];
    if (step?.[0] !== 'callback') return false;
    this.position++;
    this.depth++;
    const result = this.callback?.(step[1], step[2], step[3]) ?? null;
    this.depth--;
    this.expect(['return', result]);
    return true;
  }

  private expect(step: Step): void {
    const recorded = this.trace.steps[this.position];
    if (this.fault || JSON.stringify(step) !== JSON.stringify(recorded))
      throw this.depart(`our code did ${brief(step)}, where it had done ${brief(recorded)}`);
    this.position++;
  }

  private depart(how: string): Error {
    this.fault ??= new Error(`At step ${this.position} ${how}. If that is meant, run npm run engine:record.`);
    return this.fault;
  }
}
