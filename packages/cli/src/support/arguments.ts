import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isPort } from '@cocos-mcp/manager/client';
import { inspectProject } from '@cocos-mcp/worker-core';
import { InvalidArgumentError, Option } from 'commander';

export function parsePort(text: string): number {
  const port = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (!isPort(port)) throw new InvalidArgumentError('A port is a whole number from 1 to 65535.');
  return port;
}

export function portOption(): Option {
  return new Option('--port <n>', 'the port for a new Manager (default: the desired port, 38488)').argParser(
    parsePort,
  );
}

/** The absolute path of a folder that the user named. */
export function existingFolder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`There is no folder ${resolve(path)}.`);
  return resolve(path);
}

export function existingProject(path: string): string {
  const root = existingFolder(path);
  const { refusal } = inspectProject(root);
  if (refusal) throw new Error(refusal);
  return root;
}

/** The Workers of this process read it from the environment. */
export function engineOption(): Option {
  return new Option('--engine <dir>', 'a web build or saved engine to run the game on').argParser((dir) => {
    process.env.COCOS_MCP_ENGINE = resolve(dir);
    return dir;
  });
}

export function looksLikeProject(path: string): boolean {
  return (
    existsSync(join(path, 'assets')) &&
    ['package.json', 'project.json'].some((name) => existsSync(join(path, name)))
  );
}
