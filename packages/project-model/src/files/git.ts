import { spawnSync } from 'node:child_process';
import { ModelError } from '../errors';

const MAX_OUTPUT_BYTES = 1024 * 1024 * 1024;

interface GitOptions {
  input?: string;
  timeout?: number;
  /** An exit code that means "no such thing", and gives no output in place of an error. */
  absentOn?: number;
}

/** What Git prints in a folder. Throws when it fails, as that says nothing of what the repository holds. */
export function git(folder: string, args: string[], options: GitOptions = {}): Buffer {
  const { input, timeout = 30_000, absentOn } = options;
  const limits = { timeout, maxBuffer: MAX_OUTPUT_BYTES, killSignal: 'SIGKILL' } as const;
  const { error, status, stdout, stderr } = spawnSync('git', args, {
    cwd: folder,
    input,
    windowsHide: true,
    ...limits,
  });
  if (!error && status === 0) return stdout;
  if (status === absentOn) return Buffer.alloc(0);
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  if (code === 'ENOENT')
    throw new ModelError('INVALID_ARGUMENT', 'Git is not installed, or not on the PATH.');
  const cause =
    code === 'ETIMEDOUT'
      ? `it took over ${timeout / 1000} s`
      : stderr?.toString().trim().slice(0, 300) || code;
  throw new ModelError('UNREADABLE_FILE', `git ${args[0]} failed: ${cause ?? `exit code ${status}`}`);
}

function revParse(folder: string, args: string[], absentOn: number): string {
  return git(folder, ['rev-parse', ...args], { absentOn })
    .toString()
    .trim();
}

export function requireRepository(folder: string): void {
  if (!revParse(folder, ['--git-dir'], 128))
    throw new ModelError('INVALID_ARGUMENT', 'The project is in no repository that Git will read.');
}

/** The hash of the commit that a revision names. */
export function resolveCommit(folder: string, revision: string): string {
  requireRepository(folder);
  // No system takes anything else as an argument.
  const isArgument = /^[^\0]{0,4096}$/.test(revision);
  const hash =
    isArgument && revParse(folder, ['--verify', '--quiet', '--end-of-options', `${revision}^{commit}`], 1);
  if (hash) return hash;
  throw new ModelError(
    'INVALID_ARGUMENT',
    `${JSON.stringify(revision.slice(0, 200))} is no Git revision of this project.`,
  );
}
