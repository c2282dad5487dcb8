import { existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MERGED_PATTERNS } from '@cocos-mcp/project-model/compare';
import { git } from '@cocos-mcp/project-model/files';

const DRIVER = 'cocos-mcp';

/** Git runs its drivers with `sh`, on Windows too. */
export function gitCommand(paths: string[], platform: string = process.platform): string {
  const word = (path: string): string => (platform === 'win32' ? path.replaceAll('\\', '/') : path);
  return paths.map((path) => `'${word(path).replaceAll("'", "'\\''")}'`).join(' ');
}

/** Git does not share this with clones, as it would run a stranger's commands. Worktrees do share it. */
export function writeConfig(root: string, command: string): void {
  // Git fills in what follows a percent sign, and quotes the path by itself.
  const merge = `${command.replaceAll('%', '%%')} merge`;
  const config = {
    [`merge.${DRIVER}.name`]: 'Cocos scenes and prefabs, by node and property',
    [`merge.${DRIVER}.driver`]: `${merge} -- %O %A %B %P`,
    [`merge.${DRIVER}.recursive`]: `${DRIVER}-ancestor`,
    [`merge.${DRIVER}-ancestor.driver`]: `${merge} --ancestor -- %O %A %B %P`,
    [`diff.${DRIVER}.textconv`]: `${command} outline --`,
    [`diff.${DRIVER}.xfuncname`]: '^[^ ].*$',
  };
  for (const [key, value] of Object.entries(config))
    git(root, ['config', '--local', '--replace-all', key, value]);
}

/** What Git says of a file of this pattern under `assets/`. */
function attributeOf(root: string, pattern: string, name: string): string | undefined {
  const path = (pattern.includes('/') ? pattern : `assets/${pattern}`).replace(/\*+/g, 'any');
  return git(root, ['check-attr', '-z', name, '--', path]).toString().split('\0')[2];
}

export interface Attributes {
  file: string;
  added: string[];
  /** Git gives a driver only their pointers. */
  inLfs: string[];
}

/** Adds lines for the patterns that do not have the drivers yet. A later line changes only the attributes that it names. */
export function writeAttributes(root: string): Attributes {
  const file = join(root, '.gitattributes');
  if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new Error(`${file} is a symbolic link, which Git does not read. Put a copy in its place.`);
  const { documents, data } = MERGED_PATTERNS;
  const inLfs = [...documents, ...data].filter((pattern) => attributeOf(root, pattern, 'filter') === 'lfs');
  // Latin-1 keeps every byte, whatever the encoding.
  const before = existsSync(file) ? readFileSync(file, 'latin1') : '';
  if (before.includes('\0')) throw new Error(`${file} is UTF-16, which Git does not read. Save it as UTF-8.`);
  const lines = before.split(/\r?\n/);
  const added = [...documents, ...data].flatMap((pattern) => {
    const names = documents.includes(pattern) ? ['merge', 'diff'] : ['merge'];
    const line = [pattern, ...names.map((name) => `${name}=${DRIVER}`)].join(' ');
    return inLfs.includes(pattern) || lines.includes(line) ? [] : line;
  });
  const lineEnd = before.includes('\r\n') ? '\r\n' : '\n';
  const gap = lines.at(-1) === '' ? '' : lineEnd;
  if (added.length > 0) writeFileSync(file, before + gap + added.join(lineEnd) + lineEnd, 'latin1');
  return { file, added, inLfs };
}

/** The patterns for which a later line, or another attributes file, has the last word. */
export function overruled(root: string, { inLfs }: Attributes): string[] {
  return Object.values(MERGED_PATTERNS)
    .flat()
    .filter((pattern) => !inLfs.includes(pattern) && attributeOf(root, pattern, 'merge') !== DRIVER);
}
