import type { GameInput, PlayResult } from '@cocos-mcp/contract';
import type { Engine } from '../engine';
import type { ScheduledInput } from '../facts';
import { asFailure, type Failure, unsupported } from '../failure';
import { noteUncaught, record } from '../logs';
import { nextTask } from '../page';
import { nonEmpty } from '../values';
import { seededRandom, seedRandom } from './random';
import { Timeline } from './timeline';
import { holds, judge } from './verdict';
import { Watch } from './watch';

export type Script = Omit<GameInput<'game_control.play'>, 'inputs'> & { inputs?: ScheduledInput[] };

/** How long a command may take. */
export interface Budget {
  spent(): boolean;
  /** Waits for the game's own work, but not past the budget. */
  wait<Result>(work: Promise<Result> | Result): Promise<Result>;
}

/** Runs a script frame by frame on a game whose own loop is held. */
export async function runScript(
  engine: Engine,
  script: Script,
  budget: Budget,
  seeded: boolean,
): Promise<PlayResult> {
  const { frames = 0, fps = 60, inputs = [], until, expect = [] } = script;
  const names = (script.watch ?? []).concat(
    until?.watch ?? [],
    expect.map(({ watch }) => watch),
  );
  const watches = Array.from(new Set(names), (name) => new Watch(engine, name));
  const watchOf = (wanted: string): Watch => watches.find(({ name }) => name === wanted) as Watch;
  const timeline = new Timeline(engine, inputs, fps);
  const uncaught = noteUncaught();
  const ownRandom = Math.random;
  const endStepping = engine.beginStepping?.();
  let started = false;
  let frame = 0;
  let idleFrames = 0;
  let stopped: PlayResult['stopped'];
  let failure: Failure | undefined;

  const settle = async (): Promise<void> => {
    do await nextTask();
    while (engine.loading?.() && !budget.spent());
  };

  try {
    if (seeded) Math.random = seededRandom;
    await budget.wait(start(engine, script));
    started = true;
    for (; ; frame++) {
      await budget.wait(timeline.deliver(frame));
      await settle();
      for (const watch of watches) await budget.wait(watch.sample(frame));
      if (until && holds(until, watchOf(until.watch).latest)) stopped = 'until';
      else if (frame < frames && budget.spent()) stopped = 'time_limit';
      if (stopped || frame >= frames) break;
      if (step(engine, fps, frame + 1) === false) idleFrames++;
      if (inputs.length > 0) await settle();
    }
  } catch (error) {
    failure = asFailure(error);
    stopped = 'error';
  } finally {
    timeline.releaseAll();
    Math.random = ownRandom;
    endStepping?.();
  }
  if (failure && !started) throw failure;

  const errors = failure ? [] : uncaught();
  const failed = expect
    .map((expectation) => judge(expectation, watchOf(expectation.watch), frame))
    .filter((outcome) => outcome !== undefined);
  const finished = stopped === undefined || stopped === 'until';
  const result: PlayResult = {
    frames: frame,
    stopped: stopped ?? (until && 'frames'),
    passed: expect.length > 0 ? finished && failed.length + errors.length === 0 : undefined,
    failed: nonEmpty(failed),
    trace: Object.fromEntries(watches.map(({ name, changes }) => [name, changes])),
    missing: nonEmpty(watches.flatMap(({ existed, absence }) => (!existed && absence?.message) || [])),
    inputs: nonEmpty(timeline.summary()),
    errors: nonEmpty(errors),
    idleFrames: idleFrames || undefined,
  };
  if (!failure) return result;
  failure.partial = result;
  throw failure;
}

/** A play that goes on from the last one also goes on with its random numbers, unless it names a seed. */
async function start(engine: Engine, { restart, scene, seed }: Script): Promise<void> {
  const fresh = restart || scene !== undefined;
  const reseed = (): void => seedRandom(seed ?? 1);
  if (fresh || seed !== undefined) reseed();
  if (!fresh) return;
  if (!engine.restart) throw unsupported('restart');
  await engine.restart(scene, reseed);
}

function step(engine: Engine, fps: number, frame: number): boolean | undefined {
  try {
    return engine.step(1 / fps);
  } catch (error) {
    record('uncaught', [error]);
    throw asFailure(error, `Frame ${frame}`);
  }
}
