import { stat } from 'node:fs/promises';
import { SUSPENDED_MILLISECONDS } from '@cocos-mcp/contract';
import type { WebSocket } from 'ws';

const LOOK_MILLISECONDS = 250;
/** A little later than the Worker itself would say that it slept, and than its lock can be taken. */
const SILENT_LOOKS = SUSPENDED_MILLISECONDS / LOOK_MILLISECONDS + 2;

/**
 * Drops a Worker whose process is suspended, so that a standby takes over. It comes back when it wakes.
 * Looks are counted and not timed, as the Manager stands still too while the machine sleeps.
 */
export function dropWhenSuspended(socket: WebSocket, pulseFile: () => string | undefined): void {
  let [last, silent] = [0, 0];
  const timer = setInterval(async () => {
    const file = pulseFile();
    const beat = file === undefined ? undefined : await stat(file).catch(() => undefined);
    silent = beat?.mtimeMs === last ? silent + 1 : 0;
    last = beat?.mtimeMs ?? 0;
    if (silent >= SILENT_LOOKS) socket.terminate();
  }, LOOK_MILLISECONDS).unref();
  socket.once('close', () => clearInterval(timer));
}
