import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MANAGER_BUNDLE } from '@cocos-mcp/manager/client';
import { scratchFolder } from '@cocos-mcp/worker-core';
import { bundledPath } from '../support/bundled-path';

const NAME = 'cocos-mcp-server';

/** `foreign` is another product's extension: several use this folder name. */
type ExtensionState = 'missing' | 'foreign' | 'outdated' | 'current';

export function extensionFolder(root: string): string {
  return join(root, 'extensions', NAME);
}

export function extensionState(root: string): ExtensionState {
  const folder = extensionFolder(root);
  const installed = existsSync(folder) ? filesIn(folder) : [];
  if (installed.length === 0) return 'missing';
  const ours = filesIn(bundledPath(NAME));
  const same = ours.filter(
    (file) => installed.includes(file) && textOf(folder, file) === textOf(bundledPath(NAME), file),
  );
  if (same.length === ours.length) return 'current';
  // Git often ignores dist/, which leaves a clone with a part of the extension.
  const recognised =
    installed.some((file) => basename(file) === MANAGER_BUNDLE) || same.includes('package.json');
  return recognised ? 'outdated' : 'foreign';
}

/** Swaps the whole folder, so that Creator never loads a mix of two releases. */
export async function copyExtension(root: string): Promise<void> {
  const folder = extensionFolder(root);
  const drafts = scratchFolder(root);
  for (const parent of [drafts, dirname(folder)]) mkdirSync(parent, { recursive: true });
  const stage = mkdtempSync(join(drafts, 'install-'));
  const [fresh, old] = [join(stage, 'new'), join(stage, 'old')];
  // What stays behind in temp/ does no harm.
  const tidy = (): Promise<void> => rm(stage, { recursive: true, force: true }).catch(() => undefined);
  try {
    await cp(bundledPath(NAME), fresh, { recursive: true });
    if (existsSync(folder)) renameSync(folder, old);
    renameSync(fresh, folder);
  } catch (error) {
    const restored =
      !existsSync(old) ||
      (await rename(old, folder).then(
        () => true,
        () => false,
      ));
    if (restored) await tidy();
    const outcome = restored ? 'It is as it was' : `Its files are kept in ${old}`;
    throw new Error(
      `Cannot replace ${folder}: ${(error as Error).message}. ${outcome}. Close Creator and try again.`,
    );
  }
  await tidy();
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    statSync(join(folder, file), { throwIfNoEntry: false })?.isFile(),
  );
}

/** Git may have changed the line ends of a committed extension. */
function textOf(folder: string, file: string): string {
  return readFileSync(join(folder, file), 'latin1').replaceAll('\r\n', '\n');
}
