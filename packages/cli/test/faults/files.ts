import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

/** Every file's bytes as Latin-1, by path with forward slashes. A folder is null. */
export type Files = Record<string, string | null>;

const SCRATCH = ['temp', 'library', '.cocos-mcp'];
/** Git's many small files would slow every comparison. */
const SKIPPED = /\.git\/(hooks|info|logs|objects|refs|branches)$/;

function walk(root: string, describe: (path: string) => string, below = '', files: Files = {}): Files {
  for (const entry of readdirSync(join(root, below), { withFileTypes: true })) {
    const name = below + entry.name;
    if (SCRATCH.includes(name.replace(/^game\//, '')) || SKIPPED.test(name)) continue;
    if (entry.isSymbolicLink()) files[name] = `link to ${readlinkSync(join(root, name))}`;
    else files[name] = entry.isDirectory() ? null : describe(join(root, name));
    if (entry.isDirectory()) walk(root, describe, `${name}/`, files);
  }
  return files;
}

export function filesOf(root: string): Files {
  return walk(root, (path) => readFileSync(path, 'latin1'));
}

/** Cheaper than the bytes, and changed by any write. */
export function stampsOf(root: string): Files {
  return walk(root, (path) => {
    const { ino, size, mtimeMs } = lstatSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  });
}

export function differing(a: Files, b: Files): string[] {
  return Object.keys({ ...a, ...b })
    .filter((name) => a[name] !== b[name])
    .sort();
}

/** Makes the folder hold these files again, as Git would. */
export function restore(root: string, files: Files): void {
  for (const name of differing(filesOf(root), files)) {
    const [path, content] = [join(root, name), files[name]];
    rmSync(path, { recursive: true, force: true });
    if (content === null) mkdirSync(path);
    else if (content !== undefined) writeFileSync(path, content, 'latin1');
  }
}

const ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|"[\w+/]{22}"/g;

/** Blanks the uuids and ids that `before` does not have, as each run of a write makes its own. */
export function withoutNewIds(files: Files, before: Files): Files {
  const known = new Set(Object.values(before).join().match(ID));
  const blank = (text: string | null) => text?.replace(ID, (id) => (known.has(id) ? id : '"new"')) ?? null;
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, blank(text)]));
}

/** What is in `assets/` with no meta, and each meta with nothing beside it. */
export function unpaired(files: Files): string[] {
  return Object.keys(files).filter(
    (name) =>
      name.startsWith('assets/') && !((name.endsWith('.meta') ? name.slice(0, -5) : `${name}.meta`) in files),
  );
}
