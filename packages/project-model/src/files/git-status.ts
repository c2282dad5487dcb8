import { git, requireRepository } from './git';

/** A file that a merge, rebase or cherry-pick has stopped at. */
export interface UnmergedFile {
  /** From the project's folder, with forward slashes. */
  name: string;
  /** From the top of the repository. */
  fullName: string;
  /** Of the base, ours and theirs. A side that has no such file has none. */
  hashes: (string | undefined)[];
}

function names(root: string, args: string[]): string[] {
  return git(root, args).toString().split('\0').slice(0, -1);
}

function firstLine(root: string, args: string[]): string {
  return git(root, args).toString().replace(/\n$/, '');
}

export function unmergedFiles(root: string): UnmergedFile[] {
  requireRepository(root);
  const prefix = firstLine(root, ['rev-parse', '--show-prefix']);
  const files = new Map<string, UnmergedFile>();
  for (const line of names(root, ['ls-files', '--unmerged', '-z'])) {
    const [, hash, stage, name = ''] = /^\d+ (\w+) (\d)\t(.*)$/s.exec(line) ?? [];
    const file = files.get(name) ?? { name, fullName: prefix + name, hashes: [] };
    file.hashes[Number(stage) - 1] = hash;
    files.set(name, file);
  }
  return [...files.values()];
}

/** One version of the file as a checkout would write it: with its line ends, and with its content from LFS. */
export function checkedOut(root: string, { fullName }: UnmergedFile, hash: string): Buffer {
  return git(root, ['cat-file', '--filters', `--path=${fullName}`, hash]);
}

export function markResolved(root: string, { name }: UnmergedFile): void {
  git(root, ['add', '--force', '--', `:(literal)${name}`]);
}

/** The path of a file in the repository's own folder, which a worktree keeps elsewhere. */
export function gitPath(root: string, name: string): string {
  return firstLine(root, ['rev-parse', '--git-path', name]);
}

/** The files under `assets/` that differ between two commits, or between one and the disk. */
export function changedFiles(root: string, from: string, to?: string): string[] {
  const commits = to === undefined ? [from] : [from, to];
  const changed = names(root, [
    'diff',
    '--name-only',
    '--no-renames',
    '--relative',
    '-z',
    ...commits,
    '--',
    'assets',
  ]);
  const untracked = to
    ? []
    : names(root, ['ls-files', '--others', '--exclude-standard', '-z', '--', 'assets']);
  return [...new Set([...changed, ...untracked])];
}

/** The files under a folder that hold one of the texts: in a commit, or else the tracked ones on disk. */
export function gitGrep(folder: string, texts: string[], commit?: string): string[] {
  const args = [
    'grep',
    '-lzF',
    '--no-color',
    '--no-full-name',
    ...texts.flatMap((text) => ['-e', text]),
    ...(commit ? [commit] : []),
    '--',
  ];
  const found = git(folder, args, { absentOn: 1 }).toString().split('\0').slice(0, -1);
  return [...new Set(found)].map((name) => (commit ? name.slice(commit.length + 1) : name));
}
