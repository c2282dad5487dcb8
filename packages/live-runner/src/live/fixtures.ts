import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Static, Type } from '@sinclair/typebox';
import { PROBE_NAME } from '../probe/exchange';
import { type Files, readFolder } from './candidate';
import { EXTENSION_NAME, FIXTURE, PROBE } from './paths';

export const FixtureSchema = Type.Object({
  name: Type.String(),
  path: Type.String(),
  projectId: Type.String(),
});
export type Fixture = Static<typeof FixtureSchema>;

/** What someone who opened the fixture in Creator would have left in it. */
const LEFTOVERS = ['temp', 'library', 'extensions', 'build', 'profiles'].map((folder) => `${folder}/**`);

export function makeRunFolder(prefix: string): string {
  return realpathSync.native(mkdtempSync(join(tmpdir(), prefix)));
}

function write(folder: string, files: Files): void {
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

const json = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

/** A copy of the fixture game with an id of its own, so that no other project can be taken for it. */
export function prepareFixture(folder: string, name: string, extension: Files): Fixture {
  const fixture = { name, path: join(folder, name), projectId: randomUUID() };
  const manifest = JSON.parse(readFileSync(join(FIXTURE, 'package.json'), 'utf8'));
  write(fixture.path, [
    ...readFolder(FIXTURE, LEFTOVERS),
    ['package.json', json({ ...manifest, name, uuid: fixture.projectId })],
  ]);
  write(join(fixture.path, 'extensions', EXTENSION_NAME), extension);
  write(join(fixture.path, 'extensions', PROBE_NAME), [
    [
      'package.json',
      json({ package_version: 2, name: PROBE_NAME, version: '0.0.1', editor: '>=3.8.0', main: './main.js' }),
    ],
    ['main.js', readFileSync(PROBE)],
  ]);
  return fixture;
}
