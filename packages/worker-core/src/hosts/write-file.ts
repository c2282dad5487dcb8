import { randomUUID } from 'node:crypto';
import { accessSync, constants, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { writeFileSync } from 'atomically';

/** A rename would replace a read-only file, which version control uses as a lock. */
export function requireWritable(path: string, name: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return;
    throw new Refusal('WRITE_FAILED', `${name} is read-only.`, 'Ask the person to make the file writable.');
  }
}

/** Replaces a file atomically. The draft goes to `temp/`, so that a crash leaves nothing in `assets/`. */
export function writeProjectFile(root: string, path: string, content: string | Uint8Array): void {
  if (!statSync(root, { throwIfNoEntry: false }))
    throw new Refusal('WRITE_FAILED', 'The project folder is gone.');
  requireWritable(path, path);
  const drafts = join(root, 'temp', 'cocos-mcp');
  mkdirSync(drafts, { recursive: true });
  writeFileSync(path, content, { tmpCreate: () => join(drafts, `${randomUUID()}.tmp`) });
}
