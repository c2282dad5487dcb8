import { randomUUID } from 'node:crypto';
import { accessSync, constants, mkdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { writeFileAtomically } from '@cocos-mcp/manager/client';

const FULL = ['the disk is full', 'Ask the person to free some space, then call again.'] as const;
const HELD = [
  'another program has it open, or it is read-only',
  'Ask the person to close that program or to make it writable, then call again.',
] as const;
const CAUSES: Record<string, readonly [cause: string, next: string]> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EBUSY: HELD,
  EPERM: HELD,
  EACCES: HELD,
};

/** A rename would replace a read-only file, which version control uses as a lock. */
export function requireWritable(path: string, name: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return;
    throw new Refusal('WRITE_FAILED', `${name} is read-only.`, 'Ask the person to make the file writable.');
  }
}

/** Runs a change to the disk, and names the cause when the system refuses it. */
export function changeOnDisk(name: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    const { code = '', syscall, message } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    const [cause, next] = CAUSES[code] ?? [];
    throw new Refusal(
      'WRITE_FAILED',
      `Cannot write ${name}: ${cause ? `${cause} (${code})` : message}.`,
      next,
    );
  }
}

/** Outside `assets/`, so that a crash leaves nothing there, but on its drive, as a rename cannot cross drives. */
export function draftsFolder(root: string): string {
  const [project, temp] = [root, join(root, 'temp')].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (!project) throw new Refusal('WRITE_FAILED', 'The project folder is gone.');
  return join(root, temp && temp.dev !== project.dev ? '.cocos-mcp' : 'temp/cocos-mcp', 'drafts');
}

/** The name tells a later Worker whether the draft's maker still lives. */
export function newDraftPath(root: string): string {
  const folder = draftsFolder(root);
  mkdirSync(folder, { recursive: true });
  return join(folder, `${process.pid}-${randomUUID()}`);
}

/** Replaces a file atomically. */
export function writeProjectFile(root: string, path: string, content: string | Uint8Array): void {
  const name = relative(root, path);
  requireWritable(path, name);
  changeOnDisk(name, () => {
    const draft = newDraftPath(root);
    writeFileAtomically(path, content, { tmpCreate: () => draft });
  });
}
