import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Static, Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { type Fixture, FixtureSchema } from '../fixture/fixtures';
import { PROBE_NAME } from '../probe/exchange';

export const DASHBOARD_PREFIX = 'cocos-mcp-live-dashboard-';
export const MANIFEST_VARIABLE = 'COCOS_MCP_LIVE_DASHBOARD_MANIFEST';

const ManifestSchema = Type.Object({
  formatVersion: Type.Literal(1),
  fixtures: Type.Array(FixtureSchema, { minItems: 1 }),
});

export function writeManifest(folder: string, fixtures: Fixture[]): string {
  const path = join(folder, 'dashboard-fixtures.json');
  const manifest: Static<typeof ManifestSchema> = { formatVersion: 1, fixtures };
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
  return path;
}

function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8').trim());
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

function isPreparedIn(folder: string, { path, projectId }: Fixture): boolean {
  return (
    existsSync(join(path, 'extensions', PROBE_NAME)) &&
    dirname(realpathSync.native(path)) === folder &&
    (readJson(join(path, 'package.json')) as { uuid?: string }).uuid === projectId
  );
}

/** The fixtures of the manifest that the environment names. No other manifest is ever looked for. */
export function registeredFixtures(): Fixture[] {
  const path = process.env[MANIFEST_VARIABLE];
  if (!path)
    throw new Error(`Set ${MANIFEST_VARIABLE} to the manifest that npm run test:live:dashboard printed.`);
  const manifest = readJson(path);
  const folder = dirname(realpathSync.native(path));
  if (!Value.Check(ManifestSchema, manifest) || !basename(folder).startsWith(DASHBOARD_PREFIX)) {
    throw new Error(`${path} is not the manifest of a Dashboard run.`);
  }
  const foreign = manifest.fixtures.find((fixture) => !isPreparedIn(folder, fixture));
  if (foreign) throw new Error(`${foreign.path} is not a fixture that this manifest's run prepared.`);
  return manifest.fixtures;
}
