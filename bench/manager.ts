import { join } from 'node:path';
import { MANAGER_BUNDLE, MANAGER_FLAGS } from '@cocos-mcp/manager/client';
import { freePort, makeHome } from '../test-support/home';
import { REPO } from '../test-support/projects';
import { type Served, serve } from '../test-support/serve';
import { callTool, startServer, toolCall } from './http';
import { residentMegabytes } from './memory';
import { median, millisecondsOf, type Row, ratioRow } from './row';

const ECHO = `require('fastify')().post('/mcp', async ({ body }) => ({ result: { content: [{ text: JSON.stringify(body) }] } })).listen({ port: Number(process.argv[1]), host: '127.0.0.1' })`;
const EMPTY = `require('http').createServer((_, response) => response.end('{}')).listen(Number(process.argv[1]), '127.0.0.1')`;

function smallRead({ projectId }: Served): string {
  return toolCall('scene_query.get', {
    projectId,
    document: 'db://assets/scenes/Menu.scene',
    node: 'Canvas/Title',
  });
}

/** `get` of one node through Manager and Worker, in rounds that alternate with a bare Fastify echo. */
export async function readLatency(): Promise<Row[]> {
  const [served, echoPort] = [await serve(), await freePort()];
  const body = smallRead(served);
  const stopEcho = await startServer(['-e', ECHO, String(echoPort)], echoPort, body);
  const p50 = async (port: number): Promise<number> => {
    const times: number[] = [];
    for (let call = 0; call < 1000; call++) times.push(await millisecondsOf(() => callTool(port, body)));
    return median(times);
  };
  try {
    const [ours, echo]: [number[], number[]] = [[], []];
    for (let round = 0; round < 9; round++) {
      ours.push(await p50(served.home.port));
      echo.push(await p50(echoPort));
    }
    return [ratioRow('Small read, p50', median(ours), median(echo), 10, 'a Fastify echo')];
  } finally {
    await stopEcho();
    await served.close();
  }
}

export async function managerCosts(): Promise<Row[]> {
  const [ours, empty]: [number[], number[]] = [[], []];
  const list = toolCall('system_control.list_projects', {});
  for (let round = 0; round < 7; round++) {
    const { port, env } = await makeHome();
    const programs = [
      [...MANAGER_FLAGS, join(REPO, 'packages/manager/dist', MANAGER_BUNDLE)],
      ['-e', EMPTY],
    ];
    for (const [index, program] of programs.entries()) {
      const start = performance.now();
      const stop = await startServer([...program, String(port)], port, list, env);
      (index === 0 ? ours : empty).push(performance.now() - start);
      await stop();
    }
  }
  const served = await serve();
  try {
    const body = smallRead(served);
    const caller = async (): Promise<void> => {
      for (let call = 0; call < 12_500; call++) await callTool(served.home.port, body);
    };
    const seconds = (await millisecondsOf(() => Promise.all(Array.from({ length: 8 }, caller)))) / 1000;
    const value = residentMegabytes(served.home.managerPid());
    return [
      ratioRow("Manager's first reply", median(ours), median(empty), 4, 'an empty Node server'),
      {
        name: 'Manager after 100,000 calls',
        value,
        target: 130,
        unit: 'MB',
        detail: `8 callers, ${Math.round(100_000 / seconds)} calls/s`,
      },
    ];
  } finally {
    await served.close();
  }
}
