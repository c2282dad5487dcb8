import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Refusal } from '@cocos-mcp/contract';

const run = promisify(execFile);
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** What Git prints in the project's folder, or nothing if it fails. */
async function git(root: string, args: string[], timeout: number = 30_000): Promise<string | undefined> {
  const options = { cwd: root, maxBuffer: MAX_OUTPUT_BYTES, timeout, windowsHide: true };
  try {
    return (await run('git', args, options)).stdout;
  } catch {
    return undefined;
  }
}

/** The hash of the commit that a revision names. */
export async function resolveCommit(root: string, revision: string): Promise<string> {
  const hash = await git(root, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
  if (hash) return hash.trim();
  if ((await git(root, ['--version'])) === undefined)
    throw new Refusal('INVALID_ARGUMENT', 'Git is not installed, or not on the PATH.');
  const inRepository = (await git(root, ['rev-parse', '--git-dir'])) !== undefined;
  throw new Refusal(
    'INVALID_ARGUMENT',
    inRepository
      ? `${JSON.stringify(revision)} is no Git revision of this project.`
      : 'The project is in no repository that Git will read.',
  );
}

/** An asset's text in a commit: at its path, or wherever its meta was. Nothing if the commit did not have it. */
export async function assetTextAt(
  root: string,
  commit: string,
  url: string,
  uuid: string,
): Promise<string | undefined> {
  const pattern = `assets/*${url.slice(url.lastIndexOf('.'))}.meta`;
  const path = url.slice('db://'.length);
  const metas = await git(root, [
    'grep',
    '-l',
    '-z',
    '-F',
    '--no-full-name',
    '-e',
    uuid,
    commit,
    '--',
    pattern,
  ]);
  const paths = (metas ?? '').split('\0').map((name) => name.slice(commit.length + 1, -'.meta'.length));
  const former = paths.includes(path) ? path : paths[0] || path;
  return git(root, ['cat-file', 'blob', `${commit}:./${former}`]);
}

/** The url of the script whose meta last held this uuid. A long history is not searched to its end. */
export async function formerScriptUrl(root: string, uuid: string): Promise<string | undefined> {
  const flags = [
    '-1',
    '-z',
    '--format=',
    '--name-only',
    '--relative',
    '--no-renames',
    '--no-textconv',
    '--no-show-signature',
  ];
  const names = await git(root, ['log', ...flags, `-S${uuid}`, '--', 'assets/*.[jt]s.meta'], 5000);
  const meta = names?.split('\0')[0]?.trim();
  return meta ? `db://${meta.slice(0, -'.meta'.length)}` : undefined;
}
