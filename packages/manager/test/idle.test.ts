import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder } from '@test/projects';
import { expect, it } from 'vitest';
import { startManager } from '../src';
import { callTool, forwardCall, holdManager } from '../src/client';

// Timers of one process fire in order, so these hold however busy the machine is.
it.each([
  ['a lease', (address) => holdManager(address, 'live run', 2500)],
  [
    'a wait_for_project',
    (address) => callTool(address, 'system_control.wait_for_project', { timeoutMs: 2500 }),
  ],
])('%s keeps the Manager up until it expires', async (_pending, start) => {
  const { address, closed } = await startManager({ home: scratchFolder(), port: 0, idleMilliseconds: 150 });
  const pending = start(address);
  expect(await Promise.race([closed, sleep(2200, 'still up')])).toBe('still up');
  await Promise.all([pending, closed]);
});

it('ends a wait whose client has hung up', async () => {
  const { address, closed } = await startManager({ home: scratchFolder(), port: 0, idleMilliseconds: 150 });
  const wait = { action: 'wait_for_project', timeoutMs: 50_000 };
  await expect(
    forwardCall(address, 'system_control', wait, { signal: AbortSignal.timeout(1000) }),
  ).rejects.toThrow();
  expect(await Promise.race([closed, sleep(20_000, 'still up', { ref: false })])).toBeUndefined();
});
