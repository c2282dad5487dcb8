import type { GameAnswer, GameCommand, GameInput } from '@cocos-mcp/contract';
import type { Engine } from './engine';
import { asFailure, Failure, toWire, unsupported } from './failure';
import { readLogs } from './logs';
import { isHidden, screenshot } from './page';
import { type Budget, runScript, type Script } from './play/run';
import { callTool, listTools } from './tools';
import { plain } from './values';

type Outcome = Pick<GameAnswer, 'result' | 'image' | 'error'>;

/** Taken before a game's test code can replace it. */
const now = Date.now;

/** The share of a command's time that a play may use, which leaves the rest for its answer. */
const PLAY_SHARE = 0.9;

/** Carries out the Manager's commands. Those that change the game take turns; reads go at once. */
export class Commands {
  paused = false;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly engine: Engine | undefined) {}

  run(command: GameCommand): Promise<Outcome> {
    if (command.name.startsWith('game_query')) return this.attempt(command);
    const outcome = this.turn.then(() => this.attempt(command));
    this.turn = outcome;
    return outcome;
  }

  /** Lets the game run on, since nobody is left to resume it. */
  release(): void {
    this.turn = this.turn.then(() => this.paused && this.setPaused(false)).catch(() => {});
  }

  private async attempt(command: GameCommand): Promise<Outcome> {
    const start = now();
    const left = command.deadline - start;
    const waiting = new Set<(failure: Failure) => void>();
    const late = new Failure('TIMEOUT', 'The game did not finish in time.', 'game_query logs');
    const timer = setTimeout(() => {
      for (const reject of Array.from(waiting)) reject(late);
    }, left);
    const budget: Budget = {
      spent: () => now() > start + left * PLAY_SHARE,
      wait: (work) =>
        new Promise((resolve, reject) => {
          waiting.add(reject);
          Promise.resolve(work)
            .then(resolve, reject)
            .then(() => waiting.delete(reject));
        }),
    };
    try {
      // The agent has been told that it timed out, and may have sent it again.
      if (left <= 0) throw late;
      return await this.execute(command, budget);
    } catch (error) {
      const failure = asFailure(error);
      return { error: toWire(failure), result: failure.partial && { ...failure.partial, ...this.status() } };
    } finally {
      clearTimeout(timer);
    }
  }

  private async execute({ name, input }: GameCommand, budget: Budget): Promise<Outcome> {
    switch (name) {
      case 'game_query.list_tools':
        return { result: listTools((input as GameInput<typeof name>).cursor) };
      case 'game_query.logs':
        return { result: readLogs(input) };
      case 'game_query.screenshot': {
        const { image, ...sizes } = screenshot(
          this.needEngine(name),
          (input as GameInput<typeof name>).width,
        );
        return { result: { ...sizes, ...this.status() }, image };
      }
      case 'game_control.call': {
        const call = input as GameInput<typeof name>;
        const value = await budget.wait(callTool(call.tool, call.input));
        return { result: { result: plain(value, { simplify: this.engine?.simplify }) ?? null } };
      }
      case 'game_control.pause':
        this.setPaused(true);
        return { result: this.status() };
      case 'game_control.resume': {
        this.setPaused(false);
        this.engine?.resume?.();
        const note = isHidden() ? 'The page is hidden, so frames run only in play and input.' : undefined;
        return { result: { ...this.status(), paused: false, note } };
      }
      case 'game_control.restart': {
        const { errors } = await this.step(name, { ...input, restart: true, frames: 1 }, budget);
        return { result: { ...this.status(), errors } };
      }
      case 'game_control.input':
      case 'game_control.play':
        return { result: { ...(await this.step(name, input, budget)), ...this.status() } };
      default: {
        const command = this.needEngine(name).commands?.[name];
        if (!command) throw unsupported(name);
        return { result: command(input as never) };
      }
    }
  }

  /** A play leaves the game paused on its last frame. One that is refused, and the rest, leave it as it was. */
  private async step(name: string, script: Script, budget: Budget): ReturnType<typeof runScript> {
    const isPlay = name === 'game_control.play';
    let pauseAfter = this.paused;
    this.setPaused(true);
    try {
      const result = await runScript(this.needEngine(name), script, budget, isPlay);
      pauseAfter ||= isPlay;
      return result;
    } catch (error) {
      pauseAfter ||= isPlay && asFailure(error).partial !== undefined;
      throw error;
    } finally {
      this.setPaused(pauseAfter);
    }
  }

  private needEngine(purpose: string): Engine {
    if (!this.engine) throw unsupported(`${purpose}, as it connected without an engine adapter`);
    return this.engine;
  }

  private setPaused(paused: boolean): void {
    this.needEngine('stepping or pausing').hold(paused);
    this.paused = paused;
  }

  private status(): object {
    return { scene: this.engine?.scene?.(), paused: this.paused || undefined };
  }
}
