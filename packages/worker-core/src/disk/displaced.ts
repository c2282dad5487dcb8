import { codeOf, discard } from './operations';
import type { WriterLock } from './writer-lock';

const LOOK_MILLISECONDS = 100;
const LOOKS = 10;

interface Displaced {
  lock: WriterLock;
  looksLeft: number;
  isSaved(): boolean;
  putBack(): void;
}

/** By the path at which each is kept. */
const watched = new Map<string, Displaced>();
let timer: NodeJS.Timeout | undefined;

/**
 * A program that opened a file just before a write replaced or removed it goes on to save into the displaced one.
 * So that is kept for a second, and `putBack` runs once it `isSaved` into.
 */
export function watchDisplaced(
  lock: WriterLock,
  kept: string,
  isSaved: () => boolean,
  putBack: () => void,
): void {
  watched.set(kept, { lock, isSaved, putBack, looksLeft: LOOKS });
  if (timer) return;
  timer = setInterval(look, LOOK_MILLISECONDS).unref();
  process.once('exit', lastLook);
}

function look(): void {
  for (const [kept, displaced] of watched) {
    try {
      if (displaced.isSaved()) displaced.lock.change(kept, displaced.putBack, 0);
      else if (--displaced.looksLeft > 0) continue;
      discard(kept);
    } catch (error) {
      // Another writer lets go of the lock in the end. A save that cannot be put back stays where it is kept.
      if (codeOf(error) === 'PROJECT_NOT_READY' || --displaced.looksLeft > 0) continue;
    }
    watched.delete(kept);
  }
  if (watched.size > 0) return;
  clearInterval(timer);
  timer = undefined;
  process.off('exit', lastLook);
}

function lastLook(): void {
  for (const displaced of watched.values()) displaced.looksLeft = 1;
  look();
}
