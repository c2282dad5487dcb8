// What a user gets, tried outside the checkout. Needs `npm run build`.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { connectAgent } from '@test/agent';
import { makeHome } from '@test/home';
import { copyFixture, projectIdOf, REPO, scratchFolder } from '@test/projects';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { beforeAll, expect, it, onTestFinished } from 'vitest';

const PACKAGES = readdirSync(join(REPO, 'packages'));
const tarballs = scratchFolder();
const manifestOf = (name) => JSON.parse(readFileSync(join(REPO, 'packages', name, 'package.json'), 'utf8'));
const tarballOf = (name) => join(tarballs, `cocos-mcp-${name}-${manifestOf(name).version}.tgz`);

const run = (command, args, options) => promisify(execFile)(command, args, options);
const node = (args, options) => run(process.execPath, args, options);
const npm = (args, cwd) =>
  process.env.npm_execpath ? node([process.env.npm_execpath, ...args], { cwd }) : run('npm', args, { cwd });

beforeAll(() => npm(['pack', '--workspaces', '--ignore-scripts', '--pack-destination', tarballs], REPO));

async function expectWorkingCommand(installArguments) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'package.json'), '{"private":true}');
  await npm(['install', '--no-audit', '--no-fund', ...installArguments], folder);
  const command = join(folder, 'node_modules/.bin/cocos-mcp');
  const home = await makeHome();
  const root = copyFixture();
  await run(command, ['install', root], { env: home.env });
  expect(existsSync(join(root, 'extensions/cocos-mcp-server/package.json'))).toBe(true);

  const agent = await connectAgent(
    new StdioClientTransport({ command, args: ['stdio', root], env: home.env }),
    projectIdOf(root),
  );
  onTestFinished(() => agent.close().then(home.killManager));
  const document = 'db://assets/新 场景.scene';
  const { revisions } = await agent.ok('scene_control.create', { document });
  const spec = { name: 'Hello', components: { Label: { string: '你好' } } };
  const write = await agent.ok('scene_edit.apply', {
    document,
    parent: 'Canvas',
    spec,
    expectedRevisions: revisions,
  });
  expect(write).toMatchObject({ status: 'applied', verification: { status: 'verified' } });
  expect(readFileSync(join(root, 'assets/新 场景.scene'), 'utf8')).toContain('你好');
}

it('the command holds no file twice', () => {
  const files = readdirSync(join(REPO, 'packages/cli/dist'), { recursive: true, withFileTypes: true });
  const names = files.filter((file) => file.isFile()).map(({ name }) => name);
  expect(names).toContain('canvaskit.wasm');
  expect(names).toEqual([...new Set(names)]);
});

it.each(PACKAGES)('%s passes publint', async (name) => {
  const tarball = new Uint8Array(readFileSync(tarballOf(name))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning' });
  expect(messages.map((message) => formatMessage(message, pkg, { color: false }))).toEqual([]);
});

it("the command's tarball alone serves a project and takes a write", () =>
  expectWorkingCommand(['--offline', tarballOf('cli')]));

it('an install from Git does the same', { timeout: 900_000 }, ({ skip }) => {
  skip(!process.env.COCOS_MCP_GIT_INSTALL, 'it downloads and builds everything: set COCOS_MCP_GIT_INSTALL=1');
  return expectWorkingCommand([`git+${pathToFileURL(REPO)}`]);
});

it('another TypeScript project imports the libraries, as ESM and as CommonJS', async () => {
  const folder = scratchFolder();
  const libraries = [
    'contract',
    'game-runner',
    'game-runtime',
    'manager',
    'project-model',
    'render',
    'worker-core',
  ];
  // Unpacked beside only the dependencies that they declare, which come from the checkout to stay offline.
  const link = (name) => {
    const target = join(folder, 'node_modules', name);
    mkdirSync(dirname(target), { recursive: true });
    if (!existsSync(target)) symlinkSync(join(REPO, 'node_modules', name), target, 'junction');
  };
  for (const name of libraries) {
    const target = join(folder, 'node_modules/@cocos-mcp', name);
    mkdirSync(target, { recursive: true });
    await run('tar', ['-xzf', tarballOf(name), '--strip-components=1'], { cwd: target });
  }
  for (const name of libraries) Object.keys(manifestOf(name).dependencies ?? {}).forEach(link);
  link('@types/node');
  const source = `import { type ChangeManifest, listTools } from '@cocos-mcp/contract';
import { startManager } from '@cocos-mcp/manager';
import { findManager } from '@cocos-mcp/manager/client';
import { Project } from '@cocos-mcp/project-model';
import { runAction } from '@cocos-mcp/worker-core';
const manifest: ChangeManifest = { changes: [{ kind: 'set' }], notApplied: [] };
// @ts-expect-error The type is real, not any.
const wrong: ChangeManifest = { changes: [{ kind: 'painted' }], notApplied: [] };
console.log(manifest.changes.length, listTools()[0].name, [startManager, findManager, Project, runAction].every(Boolean));`;
  for (const file of ['use.mts', 'use.cts']) writeFileSync(join(folder, file), source);
  const options = ['--strict', '--module', 'node16', '--target', 'es2022', '--types', 'node'];
  // TypeScript's own libraries need no check. Ours, and those that ours import, still get one.
  options.push('--skipDefaultLibCheck');
  await node([join(REPO, 'node_modules/typescript/bin/tsc'), ...options, 'use.mts', 'use.cts'], {
    cwd: folder,
  }).catch(({ stdout }) => expect.fail(stdout));
  for (const file of ['use.mjs', 'use.cjs']) {
    expect((await node([file], { cwd: folder })).stdout).toBe('1 system_control true\n');
  }
});
