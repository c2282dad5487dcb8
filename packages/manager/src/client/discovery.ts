import { createHmac, randomUUID } from 'node:crypto';
import { createServer } from 'node:net';
import { LOOPBACK, mcpUrl, requestJson } from './http';
import { type ManagerRecord, readManagerRecord, stateFolder } from './state';

export const PRODUCT = 'cocos-mcp';

/** A running Manager that has proved to know the state folder's secret. */
export interface ManagerAddress extends ManagerRecord {
  url: string;
}

export interface Handshake {
  product: typeof PRODUCT;
  proof: string;
}

/** Lets a Worker check who holds a port before it shows the secret. */
export function proofOf(secret: string, nonce: string): string {
  return createHmac('sha256', secret).update(nonce).digest('hex');
}

export async function findManager(home: string = stateFolder()): Promise<ManagerAddress | undefined> {
  const record = readManagerRecord(home);
  if (!record || !isAlive(record.pid)) return undefined;
  const nonce = randomUUID();
  const answer = await handshake(record.port, nonce, 10_000);
  return answer?.proof === proofOf(record.secret, nonce)
    ? { ...record, url: mcpUrl(record.port) }
    : undefined;
}

export function isAlive(pid: number): boolean {
  try {
    // Signal 0 sends nothing: it only asks whether the process exists.
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Why a Manager could not listen on the port, with the fix. Nothing when it could. */
export async function portProblem(port: number): Promise<string | undefined> {
  const failure = await new Promise<NodeJS.ErrnoException | undefined>((resolve) => {
    const server = createServer().once('error', resolve);
    server.listen(port, LOOPBACK, () => server.close(() => resolve(undefined)));
  });
  if (!failure) return undefined;
  const fix = 'choose another port with: cocos-mcp port N';
  if (failure.code !== 'EADDRINUSE')
    return `The system does not allow port ${port} (${failure.code}), so ${fix}`;
  const answer = await handshake(port, '', 1500);
  return answer?.product === PRODUCT
    ? `Port ${port} is in use by a Cocos MCP Manager with another state folder. Use the same COCOS_MCP_HOME, or ${fix}`
    : `Port ${port} is in use by another program. Stop that program, or ${fix}`;
}

function handshake(port: number, nonce: string, timeout: number): Promise<Handshake | undefined> {
  const signal = AbortSignal.timeout(timeout);
  return requestJson<Handshake>(port, `/greeting?nonce=${nonce}`, { signal }).catch(() => undefined);
}
