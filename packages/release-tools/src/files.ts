import { chmodSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

/** Contents by relative path, with forward slashes. */
export type Files = Map<string, Buffer>;

export function readFiles(
  folder: string,
  paths: string[] = globSync('**', { cwd: folder, dot: true }),
): Files {
  return new Map(paths.toSorted().map((path) => [path, readFileSync(join(folder, path))]));
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, bytes] of files) {
    const target = join(folder, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, bytes);
    // npm packs the mode, which would otherwise follow the builder's umask.
    chmodSync(target, 0o644);
  }
}

export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

export async function inTemporaryFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'cocos-mcp-release-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
