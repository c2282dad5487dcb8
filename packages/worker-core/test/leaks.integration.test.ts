import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { runInNewContext } from 'node:vm';
import { errorReply, LIMITS, Refusal } from '@cocos-mcp/contract';
import { Project } from '@cocos-mcp/project-model';
import { Branches } from '@test/branches';
import { textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { knightGltf } from '@test/models';
import { copyFixture, editPackage, FIXTURE, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { writeReply } from '../src/pipeline/write-reply';

const MENU = 'db://assets/scenes/Menu.scene';
const SECRET = 'hunter2';

let game;
beforeAll(async () => {
  game = await serve();
});
afterAll(() => game.close());

function put(name, content, root = game.root) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), content);
}

async function importOf(source, content) {
  put(source, content);
  const { body } = await game.call('asset_edit.import', { asset: 'db://assets/a.dat', source, dryRun: true });
  return [source, body.error?.code ?? body.status];
}

const plist = (...keys) =>
  `<?xml version="1.0"?>\n<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "a.dtd">\n<plist><dict>${keys.map((key) => `<key>${key}</key><dict/>`).join('')}</dict></plist>`;

it('import takes no secret from outside assets/, whatever its name', async () => {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const files = {
    'server.pem': pem,
    'private.wx0123.key': pem,
    'keystore.properties': `storePassword=${SECRET}`,
    'art/renamed.png': pem,
    'art/der.tga': privateKey.export({ type: 'pkcs8', format: 'der' }),
    'art/java.bin': Buffer.from('feedfeed0000000200000001', 'hex'),
    'art/letters.bmp': `BM_TOKEN=${SECRET}`,
    'art/wide.mp3': Buffer.from(`\uFEFFpassword=${SECRET}`, 'utf16le'),
    'art/account.json': JSON.stringify({ type: 'service_account', private_key: pem }),
    'art/GoogleService-Info.plist': plist('API_KEY', 'BUNDLE_ID'),
    'art/login.atlas': `user: a\npassword: ${SECRET}`,
    'art/login.fnt': `info face=a\npassword=${SECRET}`,
    'art/login.tmx': `<map><string name="token">${SECRET}</string></map>`,
    'assets-old/keys.ts': `export const KEY = '${SECRET}';`,
  };
  for (const [source, content] of Object.entries(files))
    expect(await importOf(source, content)).toEqual([source, 'PATH_OUTSIDE_PROJECT']);
  const folder = await game.call('asset_edit.import', { asset: 'db://assets/art', source: 'art' });
  expect(folder.body.error.code).toBe('INVALID_ARGUMENT');
});

it('import takes game formats by their content, and any asset', async () => {
  const binary = (text) => Buffer.concat([Buffer.from(text, 'latin1'), Buffer.alloc(64)]);
  const files = {
    'art/no-extension': readFileSync(join(FIXTURE, 'assets/textures/gem.png')),
    'art/a.wav': binary('RIFF\0\0\0\0WAVEfmt '),
    'art/a.ttf': binary('\0\x01\0\0\0'),
    'art/a.glb': binary('glTF\x02\0\0\0'),
    'art/a.fbx': binary('Kaydara FBX Binary  \0'),
    'art/a.hdr': binary('#?RADIANCE\n'),
    'art/a.tga': binary('\0\0\x02\0\0\0\0\0\0\0\0\0\x04\0\x04\0\x20'),
    'art/a.skel': binary('\x91bcdefgh\x074.1.24'),
    'art/a b.gltf': '{"asset":{"version":"2.0"},"buffers":[{"uri":"a%20b.bin","byteLength":64}]}',
    'art/a b.bin': binary(''),
    'art/spine.json': '\uFEFF{"skeleton":{"spine":"3.8"},"bones":[]}',
    'art/a.atlas': '\r\nhero.png\r\nsize: 64,64\r\nformat: RGBA8888\r\n',
    'art/sheet.plist': plist('frames', 'metadata'),
    'art/fire.plist': plist('angle', 'maxParticles'),
    'art/a.fnt': 'info face="A"\r\ncommon lineHeight=9\r\nchars count=1\r\nchar id=32\r\n',
    'art/a.tmx': '<?xml version="1.0"?><map tilewidth="8"><layer/></map>',
    'art/a.effect': '// Ours\nCCEffect %{\n}%',
    'assets/notes.txt': 'plain',
  };
  for (const [source, content] of Object.entries(files))
    expect(await importOf(source, content)).toEqual([source, 'planned']);
});

it('no diagnostic and no class shows a value from a file that may not be read', async () => {
  const code = `export const KEY = '${SECRET}';`;
  for (const name of ['.private/a.ts', 'assets/.private/a.ts', 'server/a.ts', 'server/b.ts']) put(name, code);
  put('server/c.js', code);
  put('server/d.json', `{"${SECRET}":1}`);
  put('.private/global.d.ts', `declare const HIDDEN: '${SECRET}';`);
  put(
    'types/global.d.ts',
    `declare const A: '${SECRET}'; declare const B = '${SECRET}'; declare const C: { key: '${SECRET}' };
     declare enum E { a = '${SECRET}' } declare function key(): '${SECRET}';
     interface Env { ONE: '${SECRET}'; TWO: '${SECRET}-a' | 'b'; LONG: '${SECRET.repeat(99)}'; ALL: Array<'${SECRET}"\\n'> }
     declare function made(): [\`${SECRET}\${number}\`, Uncapitalize<'H${SECRET.slice(1)}'>];
     declare const env: Env; declare function typed(kind: 'a' | 'b'): void;`,
  );
  symlinkSync(join(game.root, 'server'), join(game.root, 'assets/linked'), 'junction');
  const shared = scratchFolder();
  put(
    'a.ts',
    `export class Keys { static KEY = '${SECRET}' }\nexport const KEY = { key: [Keys.KEY, '${SECRET}'] } as const;
     export function get() { return ['${SECRET}', \`${SECRET}\${1}\`] as const; }`,
    shared,
  );
  put('a.ts.meta', JSON.stringify({ importer: 'typescript', uuid: randomUUID() }), shared);
  symlinkSync(shared, join(game.root, 'assets/shared'), 'junction');
  const compilerOptions = { allowJs: true, resolveJsonModule: true, paths: { keys: ['./server/b.ts'] } };
  put('tsconfig.json', JSON.stringify({ extends: './temp/tsconfig.cocos.json', compilerOptions }));
  const from = [
    '../.private/a',
    './.private/a',
    '../server/a',
    'keys',
    '../server/c',
    './linked/a',
    './shared/a',
  ];
  const values = [...from.keys()].map((index) => `K${index}`);
  const content = `/// <reference path="../.private/global.d.ts" />
    import { _decorator, Component } from 'cc';
    import data from '../server/d.json';
    import { get } from './shared/a';
    ${from.map((path, index) => `import { KEY as K${index} } from '${path}';`).join('\n')}
    ${[...values, 'data', 'K6.key[1]', 'get()', 'made()', 'HIDDEN', 'A', 'B', 'C.key', 'key()', 'env.ONE', 'env.TWO', 'env.LONG', 'env.ALL', `\`\${E.a}\` as const`].map((value, index) => `export const v${index}: 'x' = ${value};`).join('\n')}
    typed('c');
    const { ccclass, property } = _decorator;
    @ccclass('Peek') export class Peek extends Component { ${values.map((value) => `@property p${value} = ${value};`).join(' ')} }`;
  const written = await game.call('asset_edit.create', { asset: 'db://assets/Peek.ts', content });
  const checked = await game.call('project_query.diagnostics');
  const described = await game.call('scene_query.describe_class', { class: 'Peek' });
  expect(described.text).toContain('pK0');
  expect(written.text + checked.text + described.text).not.toContain(SECRET);
  expect(checked.body.untyped).toEqual(expect.arrayContaining(['../server/a', 'keys']));
  expect(checked.text).toContain(`Argument of type '\\"c\\"'`);
});

it.each([
  ['../..', 'upload.key'],
  ['../../.keys', '.keys/upload.key'],
  ['.', 'extensions/kit/upload.key'],
])('an extension that mounts %s opens no file to a call', async (path, file) => {
  const root = copyFixture();
  put(file, SECRET, root);
  put(
    'extensions/kit/package.json',
    JSON.stringify({ contributions: { 'asset-db': { mount: { path } } } }),
    root,
  );
  const agent = inProcess(root);
  expect((await agent.call('asset_query.read', { asset: 'db://kit/upload.key' })).isError).toBe(true);
  expect((await agent.call('asset_query.unused')).body.error.message).toContain(
    'extensions/kit/package.json',
  );
});

it("no link and no uuid brings a file from elsewhere into an asset's import", async () => {
  const [root, outside] = [copyFixture(), scratchFolder()];
  const { text, data } = await knightGltf();
  const meta = (importer, uuid = randomUUID()) => JSON.stringify({ importer, uuid });
  put('knight.bin', data, outside);
  put('a.png', readFileSync(join(FIXTURE, 'assets/textures/gem.png')), outside);
  put('.env', SECRET, root);
  symlinkSync(outside, join(root, 'assets/shared'), 'junction');
  symlinkSync(join(root, '.env'), join(root, 'assets/env.txt'));
  put('assets/env.txt.meta', meta('text'), root);
  put('assets/knight.gltf', text.replace('knight%20data.bin', 'shared/knight.bin'), root);
  put('assets/a.tga', '', root);
  put('library/keep', '', root);
  put('assets/a.tga.meta', meta('image', relative(root, join(outside, 'a'))), root);
  await inProcess(root).ok('asset_edit.refresh');
  const project = new Project(root);
  const surfaces = () => {
    const { subAssets } = project.assets.byUrl('db://assets/knight.gltf');
    return subAssets.flatMap(({ type, uuid }) => (type === 'cc.Mesh' && project.models.surfaces(uuid)) || []);
  };
  expect(project.assets.byUrl('db://assets/env.txt')).toBeUndefined();
  expect(project.models.libraryFile(project.assets.byUrl('db://assets/a.tga'), '.png')).toBeUndefined();
  expect(surfaces()).toEqual([]);
  put('knight.bin.meta', meta('buffer'), outside);
  project.refresh();
  expect(surfaces()).not.toEqual([]);
});

it('with read off, no write, dry run or refusal shows content', async () => {
  const root = copyFixture();
  put('settings/cocos-mcp.json', '{"permissions":{"read":false}}', root);
  put('assets/Key.ts', `export const KEY = '${SECRET}';`, root);
  const blind = await serve(root);
  onTestFinished(() => blind.close());
  const set = { op: 'set', components: { Label: { string: 'x' } } };
  const bulk = { find: { component: 'Label' }, ops: [set] };
  const calls = [
    ['scene_edit.bulk', bulk, 'planned'],
    [
      'scene_edit.bulk',
      { ...bulk, ops: [{ op: 'set', components: { Label: { no: 1 } } }] },
      'UNKNOWN_PROPERTY',
    ],
    ['scene_edit.batch', { document: MENU, ops: [{ op: 'delete', node: 'Canvas/Titel' }] }, 'NODE_NOT_FOUND'],
    ['scene_edit.apply', { document: MENU, node: 'Canvas', spec: { children: [] }, prune: true }, 'planned'],
    [
      'asset_edit.configure',
      { asset: 'db://assets/textures/gem.png', values: { trimType: 'none' } },
      'planned',
    ],
    [
      'asset_edit.create',
      { asset: 'db://assets/A.ts', content: "import { KEY } from './Key'; export const a: 'x' = KEY;" },
      'planned',
    ],
  ];
  const content = new RegExp(`Coin Meadow|Title|auto|before|${SECRET}`);
  for (const [action, args, outcome] of calls) {
    const { text, body } = await blind.call(action, { ...args, dryRun: true });
    expect([action, body.status ?? body.error.code]).toEqual([action, outcome]);
    expect(text).not.toMatch(content);
  }
  const { revisions } = await blind.ok('scene_edit.bulk', { ...bulk, dryRun: true });
  const done = await blind.call('scene_edit.bulk', { ...bulk, expectedRevisions: revisions });
  expect(done.body.status).toBe('applied');
  expect(done.text).not.toMatch(content);
});

it('install_runtime keeps any uuid a string', async () => {
  const root = copyFixture();
  const agent = inProcess(root);
  const script = 'db://assets/cocos-mcp/connect.ts';
  for (const [index, uuid] of [`a"+boom()+"`, `b'+boom()+'`, 'c\\', 'd\n*/$&`', 'plain'].entries()) {
    editPackage(root, { uuid });
    if (index === 1) put('assets/cocos-mcp/connect.ts', "connect({ projectId: 'it\\'s' });", root);
    const { revisions } = await agent.ok('project_edit.install_runtime', { dryRun: true });
    await agent.ok('project_edit.install_runtime', { expectedRevisions: revisions });
    const code = textOf(root, script).replace(/^import .*/m, '');
    expect(runInNewContext(code, { connect: ({ projectId }) => projectId })).toBe(uuid);
  }
});

it('a write of more files than a reply can name fits, and the next writes go on from it', async () => {
  const under = `db://assets/${'many'.repeat(30)}`;
  const asset = (index) => `${under}/${index}.prefab`;
  await game.ok('scene_control.create', { document: asset(0) });
  const [text, meta] = [asset(0), `${asset(0)}.meta`].map((each) => textOf(game.root, each));
  for (let index = 1; index < 300; index++) {
    put(asset(index).slice(5), text);
    put(`${asset(index).slice(5)}.meta`, JSON.stringify({ ...JSON.parse(meta), uuid: randomUUID() }));
  }
  const bulk = (x, more) =>
    game.call('scene_edit.bulk', {
      under,
      find: { name: '*' },
      ops: [{ op: 'set', props: { position: [x, 0] } }],
      ...more,
    });
  let last = await bulk(1, { dryRun: true });
  for (const x of [1, 2]) {
    last = await bulk(x, { expectedRevisions: last.body.revisions });
    expect([last.body.status, Object.keys(last.body.revisions)]).toEqual(['applied', ['*']]);
    expect(last.text.length).toBeLessThanOrEqual(LIMITS.replyCharacters);
  }
  const expectedRevisions = last.body.revisions;
  const one = (name) =>
    game.call('scene_edit.apply', { document: asset(299), spec: { name }, expectedRevisions });
  const first = await one('A');
  expect(first.body.status).toBe('applied');
  expect((await one('B')).body.error.code).toBe('REVISION_CONFLICT');
  expect((await bulk(3, { expectedRevisions })).body.error.code).toBe('REVISION_CONFLICT');
  const merged = { ...expectedRevisions, ...first.body.revisions };
  expect((await bulk(3, { expectedRevisions: merged })).body.status).toBe('applied');
});

it('a diff shows no hidden or linked document', async () => {
  const [{ root }, outside] = [new Branches(), scratchFolder()];
  const prefab = textOf(root, 'db://assets/resources/Toast.prefab').replace(/(?<="_string": ")[^"]*/, SECRET);
  put('assets/.drafts/Hidden.prefab', prefab, root);
  put('Outside.prefab', prefab, outside);
  symlinkSync(join(outside, 'Outside.prefab'), join(root, 'assets/Linked.prefab'));
  symlinkSync('.drafts/Hidden.prefab', join(root, 'assets/ToHidden.prefab'));
  const diff = async () => (await inProcess(root).call('scene_query.diff', { against: 'HEAD' })).text;
  expect(await diff()).toContain('symbolic link');
  expect(await diff()).not.toContain(SECRET);
  put('assets/Own.prefab', prefab, root);
  expect(await diff()).toContain(SECRET);
});

it('lists no link to a hidden file among the scripts or chunks', () => {
  const root = copyFixture();
  for (const name of ['.hidden/a.chunk', 'shared/b.chunk']) {
    put(name, '', root);
    symlinkSync(join(root, name), join(root, 'assets', name.split('/')[1]));
  }
  const chunks = new Project(root).assets.files((name) => name.endsWith('.chunk'));
  expect([...chunks.keys()]).toEqual(['db://assets/b.chunk']);
});

it.each(['settings/v2', 'settings/v2/packages/project.json'])(
  'writes no settings through a link at %s',
  async (name) => {
    const [root, outside] = [copyFixture(), join(scratchFolder(), 'outside')];
    renameSync(join(root, name), outside);
    symlinkSync(outside, join(root, name));
    const { body } = await inProcess(root).call('project_edit.set_settings', {
      settings: { designResolution: { width: 900 } },
      dryRun: true,
    });
    expect(body.error.code).toBe('PATH_OUTSIDE_PROJECT');
  },
);

it('no part of a reply or an error can outgrow the limit', async () => {
  const long = '\u0001'.repeat(50_000);
  const many = (item) => Array.from({ length: 50 }, () => structuredClone(item));
  const change = { kind: 'set', node: long, before: long };
  const written = writeReply({
    status: 'partial',
    revisions: { [long]: 'r1' },
    verification: { status: 'mismatch' },
    manifest: { changes: many(change), notApplied: many(change) },
    warnings: many(long),
    editorErrors: many(long),
    diagnostics: {
      status: 'errors',
      reason: long,
      untyped: many(long),
      errors: many({ message: long.slice(0, 400) }),
    },
    error: { code: 'WRITE_FAILED', message: long, next: long },
  });
  const refused = await game.call('scene_query.tree', { document: MENU, root: long });
  for (const { text } of [
    written,
    refused,
    errorReply(new Refusal('INTERNAL', long, long)),
    errorReply(long),
  ])
    expect(text.length).toBeLessThanOrEqual(LIMITS.replyCharacters);
});
