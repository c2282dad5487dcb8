import { afterEach, expect, it, vi } from 'vitest';
import { connect } from '../src/connection';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

it.each([
  ['an error alone', ['onerror']],
  ['an error and a close', ['onerror', 'onclose']],
  ['a close alone', ['onclose']],
])('dials once more after %s', (_, events) => {
  const sockets = [];
  vi.useFakeTimers();
  vi.stubGlobal(
    'WebSocket',
    class {
      constructor() {
        sockets.push(this);
      }
      close() {}
    },
  );
  const connection = connect({ enabled: true });
  for (const event of events) sockets[0][event]({ code: 1006 });
  vi.advanceTimersByTime(10_000);
  connection.close();
  expect(sockets).toHaveLength(2);
});
