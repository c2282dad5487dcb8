import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isPort } from '@cocos-mcp/manager/client';
import { InvalidArgumentError } from 'commander';

export function parsePort(text: string): number {
  const port = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (!isPort(port)) throw new InvalidArgumentError('A port is a whole number from 1 to 65535.');
  return port;
}

/** The absolute path of a folder that the user named. */
export function existingFolder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`There is no folder ${resolve(path)}.`);
  return resolve(path);
}

export function looksLikeProject(path: string): boolean {
  return (
    existsSync(join(path, 'assets')) &&
    ['package.json', 'project.json'].some((name) => existsSync(join(path, name)))
  );
}
