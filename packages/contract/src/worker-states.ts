export const WORKER_MODES = ['creator', 'headless'] as const;
export type WorkerMode = (typeof WORKER_MODES)[number];

/** Calls pass while `compiling`, and wait in the host. `blocked` lasts until a write that timed out has settled. */
export const WORKER_STATES = ['loading', 'ready', 'compiling', 'blocked', 'refused'] as const;
export type WorkerState = (typeof WORKER_STATES)[number];
