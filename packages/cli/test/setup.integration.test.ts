import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeHome, type TestHome } from '@test/home';
import { copyFixture, editPackage, projectIdOf, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const EXTENSION = 'extensions/cocos-mcp-server';
const SETTINGS = 'settings/cocos-mcp.json';
let home: TestHome;

beforeAll(async () => {
  home = await makeHome();
});

const read = (root, file) => readFileSync(join(root, file), 'utf8');
const json = async (...args) => JSON.parse((await home.run([...args, '--json'])).stdout);

function write(root, file, text) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text);
}

describe('install', () => {
  it("installs, then upgrades, and keeps the user's settings", async () => {
    const root = copyFixture();
    write(root, SETTINGS, '{"note":"mine","permissions":{"delete":false}}');
    expect((await json('install', root)).status).toBe('installed');
    expect(existsSync(join(root, EXTENSION, JSON.parse(read(root, `${EXTENSION}/package.json`)).main))).toBe(
      true,
    );
    expect((await json('install', root)).status).toBe('unchanged');
    write(root, `${EXTENSION}/package.json`, '{"version":"0.0.0"}');
    write(root, `${EXTENSION}/leftover.js`, '');
    expect((await json('install', root)).status).toBe('upgraded');
    expect(existsSync(join(root, EXTENSION, 'leftover.js'))).toBe(false);
    expect(JSON.parse(read(root, SETTINGS))).toMatchObject({
      formatVersion: 1,
      projectId: projectIdOf(root),
      note: 'mine',
      permissions: { delete: false, scene: true },
    });
  });

  it.each([
    ['the copy fails', ['copyFile'], '.'],
    ['the new folder cannot be put in place', ['renameSync'], 'new$'],
    ['the old one cannot be put back either', ['renameSync', 'rename'], '(new|old)$'],
  ])('keeps the old extension when %s', async (_case, calls, source) => {
    const root = copyFixture();
    write(root, `${EXTENSION}/dist/cocos-mcp-manager.cjs`, 'old');
    write(
      root,
      'fail.cjs',
      `const fs = require('node:fs');
      for (const name of ${JSON.stringify(calls)}) {
        const [owner, fail] = name.endsWith('Sync') ? [fs, (e) => { throw e; }] : [fs.promises, (e) => Promise.reject(e)];
        const real = owner[name];
        owner[name] = (from, ...rest) => (/${source}/.test(from) ? fail(new Error('EBUSY')) : real(from, ...rest));
      }`,
    );
    const failing = await makeHome({ NODE_OPTIONS: `--require ${JSON.stringify(join(root, 'fail.cjs'))}` });
    const { code, stderr } = await failing.run(['install', root]);
    const kept = /kept in (.*)\. Close/.exec(stderr)?.[1];
    expect([code, kept !== undefined]).toEqual([1, calls.includes('rename')]);
    expect(read(kept ?? join(root, EXTENSION), 'dist/cocos-mcp-manager.cjs')).toBe('old');
  });

  it("leaves another product's extension, another id and a plain folder alone", async () => {
    const root = copyFixture();
    write(root, SETTINGS, '{"projectId":"other"}');
    expect(await home.run(['install', root])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--reset-id'),
    });
    write(root, `${EXTENSION}/package.json`, '{"name":"cocos-mcp-server"}');
    expect((await home.run(['install', root, '--reset-id'])).stderr).toContain("another product's");
    expect([read(root, SETTINGS), read(root, `${EXTENSION}/package.json`)]).toEqual([
      '{"projectId":"other"}',
      '{"name":"cocos-mcp-server"}',
    ]);
    expect((await home.run(['install', scratchFolder()])).stderr).toContain('not a Cocos Creator project');
  });
});

describe('config', () => {
  it.each([
    ['claude', '.mcp.json', '{"mcpServers":{"cocos":{"type":"http","url":"URL"}}}'],
    ['codex', '.codex/config.toml', '[mcp_servers.cocos]url="URL"'],
    ['cursor', '.cursor/mcp.json', '{"mcpServers":{"cocos":{"url":"URL"}}}'],
    ['gemini', '.gemini/settings.json', '{"mcpServers":{"cocos":{"httpUrl":"URL"}}}'],
    ['vscode', '.vscode/mcp.json', '{"servers":{"cocos":{"type":"http","url":"URL"}}}'],
  ])('prints and writes the entry for %s', async (client, file, shape) => {
    const cwd = scratchFolder();
    const { stdout } = await home.run(['config', client], { cwd });
    await home.run(['config', client, '--write'], { cwd });
    expect(stdout.replace(/\s/g, '')).toBe(shape.replace('URL', home.url));
    expect(read(cwd, file)).toBe(stdout);
  });

  it('keeps the comments, entries, BOM and line ends of a JSON file', async () => {
    const root = copyFixture();
    const other = '\t\t// mine\r\n\t\t"other": { "command": "x" },\r\n';
    const old = '\t\t"cocos": {\r\n\t\t\t"url": "old",\r\n\t\t\t"timeout": 5 // slow\r\n\t\t},\r\n';
    write(root, '.vscode/mcp.json', `\uFEFF{\r\n\t"servers": {\r\n${other}${old}\t}\r\n}\r\n`);
    const { entry } = await json('config', 'vscode', root, '--write', '--stdio');
    const text = read(root, '.vscode/mcp.json');
    expect(entry.args.slice(1)).toEqual(['stdio', root]);
    expect(text.startsWith(`\uFEFF{\r\n\t"servers": {\r\n${other}`)).toBe(true);
    for (const kept of ['"timeout": 5', '// slow', '"type": "stdio"']) expect(text).toContain(kept);
    expect(text).not.toMatch(/"url"|[^\r]\n/);
    expect((await json('config', 'vscode', root, '--write', '--stdio')).changed).toBe(false);
  });

  it('keeps the comments and tables of a TOML file', async () => {
    const root = scratchFolder();
    const mine = '# mine\r\nmodel = "m"\r\n\r\n[mcp_servers.other] # kept\r\ncommand = \'C:\\x\'\r\n';
    write(root, '.codex/config.toml', mine);
    await json('config', 'codex', root, '--write', '--stdio');
    write(root, '.codex/config.toml', `${read(root, '.codex/config.toml')}tool_timeout_sec = 90 # slow\r\n`);
    await json('config', 'codex', root, '--write');
    const text = read(root, '.codex/config.toml');
    expect(text.startsWith(mine)).toBe(true);
    for (const kept of [`url = "${home.url}"`, 'tool_timeout_sec = 90 # slow']) expect(text).toContain(kept);
    expect(text).not.toMatch(/args|[^\r]\n/);
  });

  it('leaves a broken file alone', async () => {
    const root = scratchFolder();
    write(root, '.mcp.json', '{"mcpServers": {\n<<<<<<< HEAD');
    const { code, stderr } = await home.run(['config', 'claude-code', root, '--write']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('line 2')]);
    expect(read(root, '.mcp.json')).toBe('{"mcpServers": {\n<<<<<<< HEAD');
  });
});

describe('doctor', () => {
  const problems = async (root) => {
    const { findings } = await json('doctor', root);
    return findings
      .filter(({ status }) => status === 'problem')
      .map(({ message, fix }) => `${message} ${fix}`);
  };
  const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

  it('names each cause with its fix', async () => {
    const root = copyFixture();
    expect(await problems(root)).toEqual(
      matching(/No Manager.*cocos-mcp serve/, /missing.*cocos-mcp install/),
    );
    await json('install', root);
    write(root, `${EXTENSION}/package.json`, '{}');
    write(root, '.mcp.json', `{"mcpServers":{"cocos":{"url":"${home.url}"}}}`);
    editPackage(root, { uuid: 'new', creator: { version: '3.7.4' } });
    expect((await problems(root)).slice(1)).toEqual(
      matching(
        /Identity mismatch.*--reset-id/,
        /3\.7\.4.*3\.8\.8/,
        /outdated.*cocos-mcp install/,
        /"type":"http".*--write/,
      ),
    );
  });

  it('needs no Manager and no extension for a client that starts the server itself', async () => {
    const root = copyFixture();
    await home.run(['config', 'codex', root, '--stdio', '--write']);
    expect(await problems(root)).toEqual([]);
  });

  it.each([
    ['Node', (entry, gone) => ({ ...entry, command: gone })],
    ['the command', (entry, gone) => ({ ...entry, args: entry.args.with(0, join(gone, 'cocos-mcp.cjs')) })],
    ['the project', (entry, gone) => ({ ...entry, args: entry.args.with(2, gone) })],
  ])('finds that a client cannot start the server once %s has moved', async (_, move) => {
    const root = copyFixture();
    const { entry } = await json('config', 'claude-code', root, '--stdio');
    write(root, '.mcp.json', JSON.stringify({ mcpServers: { cocos: move(entry, join(root, 'gone')) } }));
    expect(await problems(root)).toEqual(matching(/gone.*does not exist.*--stdio --write/));
  });

  it('passes a served project, and gives its twin an id of its own', async () => {
    const [root, twin] = [copyFixture(), copyFixture()];
    await Promise.all([json('install', root), json('install', twin)]);
    const served = await serve(root, { home });
    onTestFinished(() => served.close().then(home.killManager));
    expect((await home.run(['doctor', root])).code).toBe(0);
    expect(await problems(twin)).toEqual(matching(/not online.*cocos-mcp serve/));
    expect((await home.run(['doctor', twin])).stdout).toContain(`projectId ${projectIdOf(twin)}~`);
  });
});

it.each([
  ['{\r\n"scene": "Level",\r\n}', 'is not valid JSON at line 3'],
  ['{\n<<<<<<< HEAD\n}', 'has Git merge markers at line 2'],
  ['', 'is empty'],
])('playtest says where the file %j is broken', async (text, cause) => {
  const cwd = scratchFolder();
  write(cwd, 'a.json', text);
  expect(await home.run(['playtest', 'a.json'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});
