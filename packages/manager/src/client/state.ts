import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isRecord } from '@cocos-mcp/contract';
import { writeFileAtomically } from './atomic-write';

export const DEFAULT_PORT = 38488;
const FORMAT_VERSION = 1;
const PRIVATE = { mode: 0o600 };

/** The same for an editor started from the Dashboard and for a shell, whatever else their environments hold. */
export function stateFolder(): string {
  return resolve(process.env.COCOS_MCP_HOME || join(homedir(), '.cocos-mcp'));
}

export function ensureStateFolder(home: string): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
}

export function isPort(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 1 && (value as number) <= 65535;
}

/** The port that the next Manager will listen on. */
export function readDesiredPort(home: string = stateFolder()): number {
  const { desiredPort = DEFAULT_PORT } = readState(home, 'config.json');
  if (isPort(desiredPort)) return desiredPort;
  throw new Error(
    `desiredPort in ${join(home, 'config.json')} is ${JSON.stringify(desiredPort)}, which is no port. Set one with: cocos-mcp port N`,
  );
}

export function writeDesiredPort(desiredPort: number, home: string = stateFolder()): void {
  if (!isPort(desiredPort)) throw new Error(`A port is a whole number from 1 to 65535, not ${desiredPort}.`);
  writeState(home, 'config.json', { ...readState(home, 'config.json'), desiredPort });
}

/** What the last Manager left for Workers to find it by. It may have died since. */
export interface ManagerRecord {
  port: number;
  pid: number;
  secret: string;
}

export function readManagerRecord(home: string): ManagerRecord | undefined {
  try {
    const { port, pid, secret } = readState(home, 'manager.json');
    return isPort(port) && typeof pid === 'number' && typeof secret === 'string'
      ? { port, pid, secret }
      : undefined;
  } catch {
    // The next Manager writes a new one.
    return undefined;
  }
}

export function writeManagerRecord(home: string, record: ManagerRecord): void {
  writeState(home, 'manager.json', { ...record });
}

/** Each Manager has its own, so one that leaked is useless after a restart. */
export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

export function readState(home: string, name: string): Record<string, unknown> {
  const path = join(home, name);
  if (!existsSync(path)) return {};
  try {
    const state: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (isRecord(state)) return state;
    throw new Error('it holds no object');
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${(error as Error).message}. Fix or delete the file.`);
  }
}

export function writeState(home: string, name: string, state: Record<string, unknown>): void {
  ensureStateFolder(home);
  const text = `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...state }, null, 2)}\n`;
  // The others have to outlast a power cut.
  writeFileAtomically(join(home, name), text, { ...PRIVATE, fsync: name !== 'manager.json' });
}
