import { install } from '@sinonjs/fake-timers';
import type { Engine } from '../engine';
import { record } from '../logs';

/** Every replay starts at the same moment, as games seed and schedule by the date. */
const REPLAY_START = Date.UTC(2026, 0, 1, 12);
/** More than an engine takes to load. Its WebAssembly modules wait on timers meanwhile. */
const LOAD_MILLISECONDS = 60_000;
const PUMP_MILLISECONDS = 4;

export interface Clock {
  /** Whether it keeps up with real time. */
  running: boolean;
  advance(milliseconds: number): void;
  waitingTimers(): number;
  /** Goes to the moment at which every replay starts, and stops there. */
  startReplay(): void;
}

/** Takes over the page's timers, `Date` and `performance.now`. This bundle goes on seeing the real ones. */
export function installClock(isReplay: boolean): Clock {
  const timers = install({
    now: isReplay ? REPLAY_START - LOAD_MILLISECONDS : Date.now(),
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
  });
  const clock: Clock = {
    running: true,
    waitingTimers: () => timers.countTimers(),
    startReplay() {
      clock.running = false;
      clock.advance(Math.max(0, REPLAY_START - timers.now));
    },
    advance(milliseconds) {
      try {
        timers.tick(milliseconds);
      } catch (error) {
        record('uncaught', [error]);
      }
    },
  };
  let last = Math.round(performance.now());
  setInterval(() => {
    // Whole milliseconds, or the fractions that add up would differ between replays.
    const now = Math.round(performance.now());
    if (clock.running) clock.advance(now - last);
    last = now;
  }, PUMP_MILLISECONDS);
  return clock;
}

/** The engine with the clock tied to its frames. */
export function onClock(engine: Engine, clock: Clock): Engine {
  return {
    ...engine,
    hold(held) {
      clock.running = !held;
      engine.hold(held);
    },
    step(seconds) {
      clock.advance(seconds * 1000);
      return engine.step(seconds);
    },
  };
}
