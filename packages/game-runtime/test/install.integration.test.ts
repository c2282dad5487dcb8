import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { startCreator } from '@test/creator';
import { REPO } from '@test/projects';
import { type Served, serve } from '@test/serve';
import ts from 'typescript';
import { afterAll, beforeAll, expect, it } from 'vitest';

const RUNTIME = 'db://assets/cocos-mcp/runtime.ts';
const CONNECT = 'db://assets/cocos-mcp/connect.ts';
let served: Served;

const pathOf = (url: string) => join(served.root, url.slice('db://'.length));
const read = (url: string) => readFileSync(pathOf(url), 'utf8');
const install = (args = {}) => served.call('project_edit.install_runtime', args).then(({ body }) => body);
const update = async () => install({ expectedRevisions: (await install({ dryRun: true })).revisions });

beforeAll(async () => {
  served = await serve();
});
afterAll(() => served.close());

it('adds the runtime and a script that connects, once', async () => {
  const created = ['db://assets/cocos-mcp', RUNTIME, CONNECT].map((asset) => ({ kind: 'created', asset }));
  expect(await install({ dryRun: true })).toMatchObject({
    status: 'planned',
    manifest: { changes: created },
  });
  expect(existsSync(pathOf(RUNTIME))).toBe(false);
  expect(await install()).toMatchObject({
    status: 'applied',
    verification: { status: 'verified' },
    manifest: { changes: created },
  });
  expect(read(CONNECT)).toContain(
    `connect({ projectId: "${served.projectId}", port: ${served.home.port} });`,
  );
  expect(await install()).toMatchObject({ status: 'unchanged' });
  expect(await served.ok('project_query.diagnostics')).toMatchObject({ status: 'clean' });
});

it('is at most 16.5 KB gzipped, typings included', () => {
  expect(gzipSync(read(RUNTIME)).length).toBeLessThanOrEqual(16.5 * 1024);
});

it("types a tool's input from a written schema and from TypeBox", () => {
  const file = join(served.root, 'typed.ts');
  writeFileSync(
    file,
    `import { Type } from '@sinclair/typebox';
    import { connect, defineTool } from './assets/cocos-mcp/runtime';
    connect({ port: 1 }).close();
    connect({ port: 'wrong' });
    defineTool({ name: 'a', description: '', run: () => 1 });
    defineTool({ name: 'b', description: '', input: Type.Object({ x: Type.Number() }), run: ({ x }) => [x.toFixed(),
      x.wrong] });
    defineTool({
      name: 'c',
      description: '',
      input: {
        type: 'object',
        properties: { x: { type: 'number' }, tags: { type: 'array', items: { type: 'string' } }, side: { enum: ['a', 'b'] } },
        required: ['x', 'side'],
      },
      run: ({ x, tags, side }) => [x.toFixed(), tags?.[0].trim(), side === 'a',
        side === 'wrong',
        tags.length /* wrong */],
    });`,
  );
  const paths = { '@sinclair/typebox': [join(REPO, 'node_modules/@sinclair/typebox/build/esm/index.d.mts')] };
  const options = {
    strict: true,
    skipLibCheck: true,
    types: [],
    lib: ['lib.es2020.d.ts'],
    module: ts.ModuleKind.Preserve,
    paths,
  };
  const lines = readFileSync(file, 'utf8').split('\n');
  const flagged = ts
    .getPreEmitDiagnostics(ts.createProgram([file], options))
    .map(({ file, start }) => lines[file.getLineAndCharacterOfPosition(start).line]);
  expect(flagged).toEqual(lines.filter((line) => line.includes('wrong')));
});

it("takes Git's CRLF checkout as up to date, and updates an older runtime under its uuid", async () => {
  const [current, meta] = [read(RUNTIME), read(`${RUNTIME}.meta`)];
  writeFileSync(pathOf(RUNTIME), current.replaceAll('\n', '\r\n'));
  expect((await install()).status).toBe('unchanged');
  writeFileSync(pathOf(RUNTIME), '// Cocos MCP game runtime 0.0.0\n');
  expect((await install()).error.code).toBe('REVISION_REQUIRED');
  expect((await update()).status).toBe('applied');
  expect([read(RUNTIME), read(`${RUNTIME}.meta`)]).toEqual([current, meta]);
});

it("keeps people's edits to connect.ts, but for the id of the project that it was copied from", async () => {
  const edited = (id) =>
    `import { connect } from './runtime';\r\n// 我的\r\nconnect({ name: 'Mine', projectId: '${id}' });\r\n`;
  writeFileSync(pathOf(CONNECT), edited('another'));
  expect(await update()).toMatchObject({
    status: 'applied',
    warnings: [expect.stringMatching(/connects to port 38488/)],
  });
  expect(read(CONNECT)).toBe(edited(served.projectId));
});

it('follows a moved folder, and adds no second connect', async () => {
  const move = async (asset, to) => {
    const { revisions } = await served.ok('asset_edit.move', { asset, to, dryRun: true });
    await served.ok('asset_edit.move', { asset, to, expectedRevisions: revisions });
  };
  await move(CONNECT, 'db://assets/cocos-mcp/Boot.ts');
  await move('db://assets/cocos-mcp', 'db://assets/scripts/cocos-mcp');
  expect((await install()).status).toBe('unchanged');
  rmSync(pathOf('db://assets/scripts/cocos-mcp'), { recursive: true });
  rmSync(pathOf('db://assets/scripts/cocos-mcp.meta'));
});

it("never writes over somebody's own file", async () => {
  await served.ok('asset_edit.create', { asset: RUNTIME, content: 'export const mine = 1;\n' });
  expect((await install({ dryRun: true })).error.code).toBe('ALREADY_EXISTS');
});

it('is carried by the extension too, on the simulator', async () => {
  const creator = await startCreator({ scene: 'db://assets/scenes/Menu.scene' });
  try {
    expect(await creator.ok('project_edit.install_runtime')).toMatchObject({
      status: 'applied',
      verification: { status: 'verified' },
    });
    expect(await creator.sim.request('asset-db', 'query-asset-info', RUNTIME)).toMatchObject({
      importer: 'typescript',
    });
    expect(readFileSync(join(creator.root, 'assets/cocos-mcp/connect.ts'), 'utf8')).toContain(
      `port: ${creator.home.port}`,
    );
  } finally {
    await creator.close();
  }
});
