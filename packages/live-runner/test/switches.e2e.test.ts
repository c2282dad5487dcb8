import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@test/editor-driver';
import { copyFixture, REPO } from '@test/projects';
import { startSimulator } from '@test/simulator';
import { expect, it, onTestFinished, vi } from 'vitest';
import { isOn, SWITCHES } from '../../creator-simulator/src/editor/switches';
import { PROBE_NAME, probeFile, switchesIn } from '../src/probe/exchange';

// The test projects for the switches run this again with some of them on.
it('has a probe for each switch, which tells how it is set', async () => {
  const root = copyFixture();
  writeFiles(join(root, 'extensions', PROBE_NAME), {
    'package.json': JSON.stringify({ package_version: 2, name: PROBE_NAME, main: './main.js' }),
    'main.js': readFileSync(join(REPO, 'packages/live-runner/dist/live-probe.cjs'), 'utf8'),
  });
  const sim = await startSimulator(root);
  onTestFinished(() => sim.quit());
  writeFileSync(probeFile(root, 'request'), '');
  await vi.waitUntil(() => existsSync(probeFile(root, 'replies')), 100_000);
  const replies = JSON.parse(readFileSync(probeFile(root, 'replies'), 'utf8'));
  expect(replies['the probes ran to their end']).toBe(true);
  expect(switchesIn(replies)).toEqual(Object.fromEntries(SWITCHES.map((name) => [name, isOn(name)])));
  expect(await sim.dialogs()).toEqual([]);
});
