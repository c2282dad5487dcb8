import { setTimeout as sleep } from 'node:timers/promises';

/** How long Creator's background work takes here, in milliseconds: short, but never within the reply. */
export const DELAY = {
  message: 1,
  frame: 16,
  treeUpdate: 20,
  open: 40,
  import: 40,
  compile: 150,
  buildStep: 120,
};

const pending = new Set<Promise<void>>();

/** Does work after the reply has gone, as Creator does. */
export function later(delay: number, work: () => void): void {
  const task = sleep(delay)
    .then(work)
    .catch((error: unknown) => console.error(error))
    .finally(() => pending.delete(task));
  pending.add(task);
}

/** Resolves once no background work is left. */
export async function settled(): Promise<void> {
  while (pending.size > 0) await Promise.all(pending);
}
