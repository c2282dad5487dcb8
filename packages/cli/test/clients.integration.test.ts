// The built command against the clients and tools that other people wrote.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { jsonReply, listTools } from '@cocos-mcp/contract';
import { ProjectWorker } from '@cocos-mcp/worker-core';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { StdioClientTransport as StdioTransport1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { connectAgent } from '@test/agent';
import { CLI, makeHome } from '@test/home';
import { copyFixture, projectIdOf, REPO, scratchFolder } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const document = 'db://assets/scenes/Menu.scene';
let served: Served;

beforeAll(async () => {
  served = await serve();
});
afterAll(() => served.close());

const relay = (home, ...folders) => ({
  command: process.execPath,
  args: [CLI, 'stdio', ...folders],
  env: home.env,
});

async function runTool(script, args, cwd = scratchFolder()) {
  const path = join(REPO, 'node_modules/@modelcontextprotocol', script);
  return (await promisify(execFile)(process.execPath, [path, ...args], { cwd, env: served.home.env })).stdout;
}

it.each(['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'])(
  'passes the conformance scenario %s',
  async (scenario) => {
    const report = await runTool('conformance/dist/index.js', [
      'server',
      '--url',
      served.url,
      '--scenario',
      scenario,
    ]);
    expect(report).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  },
);

describe.each(['http', 'stdio'])('over %s', (transport) => {
  const tree = () => ({
    name: 'scene_query',
    arguments: { action: 'tree', projectId: served.projectId, document },
  });

  it.each(['legacy', 'auto'])('the 2.x client works with %s version negotiation', async (mode) => {
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
    await client.connect(
      transport === 'http'
        ? new StreamableHTTPClientTransport(new URL(served.url))
        : new StdioClientTransport(relay(served.home)),
    );
    onTestFinished(() => client.close());
    expect((await client.listTools()).tools).toEqual(listTools());
    expect((await client.callTool(tree())).content[0].text).toContain('Title');
  });

  it("the Inspector's command line works", async () => {
    const target =
      transport === 'http' ? [served.url, '--transport', 'http'] : [process.execPath, CLI, 'stdio'];
    const pairs = Object.entries(tree().arguments).map((pair) => pair.join('='));
    const call = ['--method', 'tools/call', '--tool-name', 'scene_query', '--tool-arg', ...pairs, 'depth=2'];
    // It finds its own package.json relative to the working directory.
    const cwd = join(REPO, 'node_modules/@modelcontextprotocol/inspector-cli/build');
    const result = JSON.parse(await runTool('inspector-cli/build/index.js', [...target, ...call], cwd));
    expect(result.content[0].text).toContain('Title');
  });
});

describe('cocos-mcp stdio', () => {
  it('answers with no Manager, then finds one that starts later and one that restarts', async () => {
    const home = await makeHome();
    const root = copyFixture();
    const agent = await connectAgent(new StdioTransport1(relay(home)), projectIdOf(root));
    onTestFinished(agent.close);
    expect((await agent.client.listTools()).tools).toEqual(listTools());
    expect(await agent.ok('system_control.list_projects')).toMatchObject({
      projects: [],
      next: expect.any(String),
    });
    expect((await agent.call('scene_query.tree', { document })).body.error.code).toBe('PROJECT_NOT_FOUND');
    expect(home.managerPid()).toBeUndefined();

    const waiting = agent.ok('system_control.wait_for_project', { path: root });
    const late = await serve(root, { home });
    onTestFinished(() => late.close().then(home.killManager));
    expect((await waiting).project).toMatchObject({ path: root, state: 'ready' });
    await home.killManager();
    await agent.ok('system_control.wait_for_project', { path: root });
    expect(await agent.ok('scene_query.tree', { document })).toContain('Title');
  });

  it('passes progress on', async () => {
    const [root, notices] = [copyFixture({ newId: true }), []];
    // Its call ends only once the client has heard of it.
    const worker = new ProjectWorker({
      root,
      mode: 'headless',
      manager: { home: served.home.folder, bundle: 'never-started.cjs' },
      async execute(_name, _input, { progress }) {
        for (; notices.length === 0; await sleep(20)) progress(3, 10);
        return jsonReply({});
      },
    });
    onTestFinished(() => worker.close());
    const projectId = projectIdOf(root);
    await served.ok('system_control.wait_for_project', { projectId });
    const agent = await connectAgent(new StdioTransport1(relay(served.home)));
    onTestFinished(agent.close);
    await agent.client.callTool(
      { name: 'scene_query', arguments: { action: 'tree', projectId, document } },
      undefined,
      {
        onprogress: ({ message }) => notices.push(message),
      },
    );
    expect(notices[0]).toBe('3 of 10');
  });

  it('gives no reply to a call that its client has cancelled', async () => {
    const wait = { name: 'system_control', arguments: { action: 'wait_for_project', projectId: 'none' } };
    const input = [
      { id: 1, method: 'tools/call', params: wait },
      { method: 'notifications/cancelled', params: { requestId: 1 } },
      { id: 2, method: 'ping' },
    ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const { stdout } = await served.home.run(['stdio'], { input: input.join('') });
    expect(JSON.parse(stdout).id).toBe(2);
  });

  it('serves its folders, takes a write, and ends when its input does', async () => {
    const home = await makeHome();
    onTestFinished(home.killManager);
    const root = copyFixture();
    const args = { action: 'create', projectId: projectIdOf(root), document: 'db://assets/New.scene' };
    const request = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'scene_control', arguments: args },
    };
    const { code, stdout } = await home.run(['stdio', root], { input: `${JSON.stringify(request)}\n` });
    expect([code, JSON.parse(JSON.parse(stdout).result.content[0].text).status]).toEqual([0, 'applied']);
  });
});

describe('cocos-mcp call', () => {
  it('takes its arguments inline, from a file or from stdin', async () => {
    const json = JSON.stringify({ projectId: served.projectId, document, node: 'Canvas/Title' });
    const file = join(scratchFolder(), 'arguments.json');
    writeFileSync(file, `\uFEFF${json}\r\n`);
    for (const source of [json, `@${file}`, '-']) {
      const { code, stdout } = await served.home.run(['call', 'scene_query.get', source], { input: json });
      expect([code, JSON.parse(stdout).node.name]).toEqual([0, 'Title']);
    }
  });

  it('exits with 1 and says why', async () => {
    const failure = (stream, text) => ({ code: 1, [stream]: expect.stringContaining(text) });
    const { run } = served.home;
    expect(await run(['call', 'scene_query.tre'])).toMatchObject(failure('stdout', 'Did you mean'));
    expect(await run(['call', 'scene_query.tree', '{a:1}'])).toMatchObject(failure('stderr', '@FILE'));
    expect(await (await makeHome()).run(['call', 'system_control.status'])).toMatchObject(
      failure('stderr', 'No Manager'),
    );
  });
});
