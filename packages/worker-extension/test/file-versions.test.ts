import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@test/projects';
import { expect, it, onTestFinished, vi } from 'vitest';
import { recordNow, startRecording, stopRecording } from '../src/file-versions';

it('waits once for a file that stays gone, and again when another save begins', () => {
  const path = join(scratchFolder(), 'a.json');
  writeFileSync(path, '{}');
  const sleep = vi.spyOn(Atomics, 'wait');
  startRecording(path);
  onTestFinished(() => {
    stopRecording(path);
    sleep.mockRestore();
  });
  const waits = () => {
    sleep.mockClear();
    recordNow();
    return sleep.mock.calls.length > 0;
  };
  rmSync(path);
  expect([waits(), waits()]).toEqual([true, false]);
  writeFileSync(path, '{}');
  expect(waits()).toBe(false);
  writeFileSync(path, '{');
  expect(waits()).toBe(true);
});
