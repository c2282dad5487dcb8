import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { REPO } from '../test-support/projects';

const agent = new Agent({ keepAlive: true });

/** One POST on a kept connection. A bare client, so that its own cost hides little of the server's. */
export function post(port: number, body: string): Promise<string> {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path: '/mcp', method: 'POST', agent, headers }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (part) => {
        text += part;
      });
      response.on('end', () => resolve(text));
    })
      .on('error', reject)
      .end(body);
  });
}

export function toolCall(name: string, args: object): string {
  const [tool, action] = name.split('.');
  return JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: tool, arguments: { action, ...args } },
  });
}

/** The text of a tool's reply; throws on an error, so that no failure is timed as work. */
export async function callTool(port: number, body: string): Promise<string> {
  const reply = await post(port, body);
  const { result } = JSON.parse(reply);
  if (!result || result.isError) throw new Error(reply);
  return result.content[0].text;
}

/** Starts a Node program, and waits for its first reply on the port. */
export async function startServer(
  args: string[],
  port: number,
  body: string,
  env = process.env,
): Promise<() => Promise<unknown>> {
  const child = spawn(process.execPath, args, { cwd: REPO, env, stdio: 'ignore' });
  const ended = once(child, 'close');
  while ((await post(port, body).catch(() => undefined)) === undefined) {
    if (child.exitCode !== null) throw new Error(`node ${args[0]} ended before it replied.`);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  return () => {
    child.kill();
    return ended;
  };
}
