import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { isAlive } from '@cocos-mcp/manager/client';
import { discard } from '../disk/operations';
import { readObjectFile } from '../identity/settings';

/** Creator's own record, which is there even when the extension is not. */
const STARTUP_FILE = 'temp/startup.json';
/** One empty file for each Creator that has run a Worker, named by its pid. It needs no Manager to be seen. */
const MARKS = 'temp/cocos-mcp/editors';

/** The mark stays when the extension unloads, as Creator may still be open. It is void once the process ends. */
export function markOpenInCreator(root: string, pid: number = process.pid): void {
  mkdirSync(join(root, MARKS), { recursive: true });
  for (const name of readdirSync(join(root, MARKS))) {
    if (!isAlive(Number(name))) discard(join(root, MARKS, name));
  }
  writeFileSync(join(root, MARKS, String(pid)), '');
}

/** A Creator that has the project open, and the file that says so. */
export function findOpenCreator(root: string): { pid: number; file: string } | undefined {
  const marks = existsSync(join(root, MARKS)) ? readdirSync(join(root, MARKS)) : [];
  const records = marks.map((name) => ({ pid: Number(name), file: `${MARKS}/${name}` }));
  records.push({ pid: startupPid(root), file: STARTUP_FILE });
  // After a reboot, some other program may have the pid.
  const sinceBoot = (file: string): boolean =>
    (statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) >
    Date.now() - (uptime() + 60) * 1000;
  return records.find(({ pid, file }) => isAlive(pid) && sinceBoot(file));
}

/** Creator holds documents in memory, and would save its copy over a headless write. */
export function refuseWhileCreatorIsOpen(root: string): void {
  const creator = findOpenCreator(root);
  if (!creator) return;
  throw new Refusal(
    'EDITOR_BUSY',
    `Cocos Creator (process ${creator.pid}, according to ${creator.file}) has this project open without a working Cocos MCP extension, so the headless Worker does not write.`,
    'Ask the person to close Creator, or to install and enable the extension (cocos-mcp install DIR). If that process is not Creator, delete the file.',
  );
}

function startupPid(root: string): number {
  try {
    return Number(readObjectFile(root, STARTUP_FILE)?.value.pid);
  } catch {
    // The file's shape is not documented. One that cannot be read names no process.
    return Number.NaN;
  }
}
