import { setTimeout as sleep } from 'node:timers/promises';

export interface Patience {
  milliseconds: number;
  signal: AbortSignal;
}

/** The first result of `look` that is neither undefined nor false. */
export async function waitFor<Found>(
  what: string | (() => string),
  look: () => Promise<Found | undefined | false> | Found | undefined | false,
  { milliseconds, signal }: Patience,
): Promise<Found> {
  for (const giveUp = Date.now() + milliseconds; ; await sleep(100)) {
    signal.throwIfAborted();
    const found = await look();
    if (found !== undefined && found !== false) return found;
    if (Date.now() > giveUp) {
      throw new Error(`Waited ${milliseconds / 1000} s for ${typeof what === 'string' ? what : what()}.`);
    }
  }
}
