import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { connectAgent } from '@test/agent';
import { launchChromium } from '@test/engine-page';
import { CLI, makeHome, type TestHome } from '@test/home';
import { copyFixture, copyFolder, projectIdOf, scratchFolder } from '@test/projects';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { XMLParser } from 'fast-xml-parser';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

let home: TestHome;
let root: string;

beforeAll(async () => {
  [home, root] = [await makeHome({ COCOS_MCP_ENGINE: '' }), copyFixture()];
});
afterAll(() => home.killManager());

function playtest(name: string, score: number) {
  const path = join(root, `${score}.json`);
  const test = { name, scene: 'Level', inputs: [{ key: 'ArrowRight', frames: 60 }] };
  writeFileSync(path, JSON.stringify({ ...test, expect: [{ watch: 'Canvas:Level.score', equals: score }] }));
  return path;
}

function replaceIn(name: string, old: string, text: string) {
  const path = join(root, name);
  const before = readFileSync(path, 'utf8');
  writeFileSync(path, before.replace(old, text));
  onTestFinished(() => writeFileSync(path, before));
}

it('without an engine, each command says how to get one and passes nothing', async () => {
  const report = join(root, 'none.xml');
  const played = await home.run(['playtest', playtest('Coin', 5), '--project', root, '--junit', report]);
  expect(played).toMatchObject({ code: 2, stderr: expect.stringContaining('no engine') });
  expect(readFileSync(report, 'utf8')).toContain('errors="1"');
  for (const command of [
    ['check', root, '--run'],
    ['run', root],
    ['engine', 'save', root],
  ])
    expect(await home.run(command)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Any web build'),
    });
  expect((await home.run(['doctor', root])).stdout).toContain('no engine to run on');
  expect((await home.run(['playtest', '--nonsense'])).code).toBe(2);
});

describe.runIf(hasWebBuild('the commands that run a game'))('on a saved engine', () => {
  it('engine save keeps the engine alone, and replaces nothing else', async () => {
    const folder = join(root, 'cocos-mcp-engine');
    const other = copyFixture();
    mkdirSync(join(other, 'cocos-mcp-engine/mine'), { recursive: true });
    expect((await home.run(['engine', 'save', other, '--engine', WEB_BUILD])).code).toBe(1);
    expect(existsSync(join(other, 'cocos-mcp-engine/mine'))).toBe(true);
    for (const _ of ['first', 'again'])
      expect(await home.run(['engine', 'save', root, '--engine', WEB_BUILD])).toMatchObject({ code: 0 });
    expect(readdirSync(join(folder, 'assets')).sort()).toEqual(['built-in', 'internal']);
  });

  it('engine save keeps a good engine when the new one is older, or has a link for a file', async () => {
    const saved = join(root, 'cocos-mcp-engine');
    const inside = (folder, name) =>
      join(
        folder,
        name,
        readdirSync(join(folder, name)).find((each) => /^(settings|cc)\./.test(each)),
      );
    const before = readFileSync(inside(saved, 'src'), 'utf8');
    const [older, linked] = [scratchFolder(), scratchFolder()];
    for (const copy of [older, linked]) copyFolder(saved, copy);
    writeFileSync(inside(older, 'src'), JSON.stringify({ ...JSON.parse(before), CocosEngine: '3.7.1' }));
    symlinkSync(inside(saved, 'cocos-js'), join(linked, 'cocos-js/more.js'));
    for (const [engine, why] of [
      [older, 'not with 3.8'],
      [linked, 'is a link'],
    ])
      expect(await home.run(['engine', 'save', root, '--engine', engine])).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(why),
      });
    expect(readFileSync(inside(saved, 'src'), 'utf8')).toBe(before);
  });

  it('playtest starts all that it needs, and reports a failure with a screenshot', async () => {
    const report = join(root, '报告 out/junit.xml');
    const files = [playtest('Earns <five> & more', 5), playtest('Too much', 99)];
    const { code, stdout, stderr } = await home.run([
      'playtest',
      ...files,
      '--project',
      root,
      '--junit',
      report,
    ]);
    expect([code, stdout], stderr).toEqual([1, expect.stringMatching(/^PASS Earns.*\nFAIL Too much/)]);
    const { testsuite } = new XMLParser({ ignoreAttributes: false }).parse(readFileSync(report)).testsuites;
    expect(testsuite).toMatchObject({
      '@_tests': '2',
      '@_failures': '1',
      testcase: [
        { '@_name': 'Earns <five> & more' },
        { failure: { '#text': expect.stringContaining('It was 5') } },
      ],
    });
    const [, screenshot] = /\|(.*)\]\]/.exec(testsuite.testcase[1]['system-out']);
    expect(readFileSync(screenshot).length).toBeGreaterThan(1000);
  });

  it('check --run finds what only a run shows', async () => {
    replaceIn('assets/scripts/Level.ts', 'if (!this.player) return;', '(this.player as any).missing.call();');
    expect((await home.run(['check', root])).code).toBe(0);
    const { code, stdout } = await home.run(['check', root, '--run', '--json']);
    expect([code, JSON.parse(stdout).problems]).toEqual([
      1,
      [
        {
          kind: 'runtime_error',
          asset: 'db://assets/scenes/Level.scene',
          message: expect.stringMatching(/Level\.ts:\d+/),
          cure: expect.any(String),
        },
      ],
    ]);
  });

  it("run serves a person's browser, reloads on a change, and serves nothing else", async () => {
    const child = spawn(process.execPath, [CLI, 'run', root, '--scene', 'db://assets/scenes/Level.scene'], {
      env: home.env,
    });
    onTestFinished(() => void child.kill());
    const [line] = await once(createInterface(child.stdout), 'line');
    const [url] = /http\S+/.exec(line);
    const [browser, agent] = await Promise.all([launchChromium(), connectAgent(home.url, projectIdOf(root))]);
    onTestFinished(() => browser.close().then(agent.close));
    await (await browser.newPage({ viewport: { width: 320, height: 180 } })).goto(url);
    const player = async () => (await agent.call('game_query.tree', { depth: 2 })).text;
    await expect.poll(player, { timeout: 50_000 }).toContain('Player');
    replaceIn('assets/scenes/Level.scene', '"_name": "Player"', '"_name": "Heroine"');
    await expect.poll(player, { timeout: 50_000 }).toContain('Heroine');

    const status = (path: string, headers = {}) =>
      new Promise((resolve) => get(url, { path, headers }, (reply) => resolve(reply.resume().statusCode)));
    expect(await status('/scripts.json')).toBe(200);
    for (const path of [
      '/package.json',
      '/cocos-js/../../package.json',
      '/cocos-js/..%2F..%2Fpackage.json',
      '/assets/scripts/Level.ts',
    ])
      expect(await status(path), path).toBe(404);
    const foreign = [
      { host: 'example.com' },
      { origin: 'http://example.com' },
      { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' },
    ];
    for (const headers of foreign) expect(await status('/scripts.json', headers)).toBe(403);
  });
});
