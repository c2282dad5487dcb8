import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Output, x } from 'tinyexec';
import { globSync } from 'tinyglobby';

export interface Manifest {
  name: string;
  version: string;
  description?: string;
  license?: string;
  private?: boolean;
  files?: string[];
  dependencies?: Record<string, string>;
}

export interface Workspace {
  folder: string;
  manifest: Manifest;
}

export interface Repository {
  root: string;
  manifest: Manifest;
  workspaces: Workspace[];
  commit: string;
  /** The paths that differ from the commit, untracked ones included. */
  uncommitted: string[];
}

/** The checkout that holds this folder. */
export async function openRepository(folder: string): Promise<Repository> {
  const root = join(await outputOf(folder, 'git', 'rev-parse', '--show-toplevel'));
  const status = await outputOf(root, 'git', 'status', '--porcelain', '--untracked-files=all');
  const manifests = globSync('packages/*/package.json', { cwd: root }).sort();
  return {
    root,
    manifest: readJson(join(root, 'package.json')),
    workspaces: manifests.map((path) => ({
      folder: join(root, dirname(path)),
      manifest: readJson(join(root, path)),
    })),
    commit: await outputOf(root, 'git', 'rev-parse', 'HEAD'),
    uncommitted: status === '' ? [] : status.split('\n').map((line) => line.slice(3)),
  };
}

export function readJson<Value>(path: string): Value {
  return JSON.parse(readFileSync(path, 'utf8'));
}

export async function run(cwd: string, command: string, args: string[], stdio?: 'inherit'): Promise<Output> {
  return await x(command, args, { nodeOptions: { cwd, stdio } });
}

/** What a command prints. It throws when the command fails. */
export async function outputOf(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { exitCode, stdout, stderr } = await run(cwd, command, args);
  if (exitCode !== 0) throw new Error(`${command} ${args[0]} failed: ${stderr.trim()}`);
  return stdout.trimEnd();
}
