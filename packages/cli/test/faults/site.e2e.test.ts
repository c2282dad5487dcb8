import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { CLI, makeHome, type TestHome } from '@test/home';
import { copyFixture, copyFolder } from '@test/projects';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { dice, PATIENCE, sized, tell } from './size';

const SECRET = 'not for the page';
const SECRETS = [
  '../secret.js',
  'secret.js',
  'library/secret.js',
  'build/web/secret.js',
  'build/web/cocos-js/.secret.js',
];
const LIBRARY_UUID = 'ab000000-0000-4000-8000-000000000000';
const UPS = ['..', '%2e%2e', '.%2E', '%252e%252e', '...', '.. ', '%c0%ae%c0%ae', '%EF%BC%8E%EF%BC%8E', '.'];
const SLASHES = ['/', '//', '\\', '%2f', '%5c', '%252f', '%00/', '/./'];
const ENDS = [
  'secret.js',
  '.secret.js',
  'SECRET.JS',
  'secret.js%00.ttf',
  'secret.js::$DATA',
  'file-link.js',
  'folder-link/secret.js',
  '%',
];

describe.runIf(hasWebBuild("the game's own server"))("the game's own server", () => {
  let home: TestHome;
  let root: string;
  let server: ReturnType<typeof spawn>;
  let port: number;

  function fetched(
    path: string,
    headers = {},
    method = 'GET',
  ): Promise<{ status: number; text: string; headers: object }> {
    return new Promise((resolve, reject) => {
      const sent = request(
        { host: '127.0.0.1', port, path: path.replaceAll(' ', '%20'), headers, method },
        async (reply) =>
          resolve({
            status: reply.statusCode,
            headers: reply.headers,
            text: (await reply.toArray()).join(''),
          }),
      );
      sent.on('error', reject).end();
    });
  }

  beforeAll(async () => {
    [home, root] = [await makeHome({ COCOS_MCP_ENGINE: '' }), copyFixture()];
    copyFolder(WEB_BUILD, join(root, 'build/web'));
    for (const name of SECRETS) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), SECRET);
    }
    symlinkSync(join(root, '../secret.js'), join(root, 'build/web/cocos-js/file-link.js'));
    symlinkSync(dirname(root), join(root, 'build/web/cocos-js/folder-link'), 'junction');
    // An asset that only Creator imports, whose copy in library/ is a link.
    writeFileSync(join(root, 'assets/Hill.terrain'), 'x');
    writeFileSync(
      join(root, 'assets/Hill.terrain.meta'),
      JSON.stringify({ importer: 'terrain', uuid: LIBRARY_UUID }),
    );
    mkdirSync(join(root, 'library/ab'));
    for (const ending of ['.json', '.bin'])
      symlinkSync(join(root, '../secret.js'), join(root, 'library/ab', LIBRARY_UUID + ending));
    server = spawn(process.execPath, [CLI, 'run', root], { env: home.env });
    const [line] = await once(createInterface(server.stdout), 'line');
    port = Number(new URL(/http\S+/.exec(line)[0]).port);
    expect((await fetched('/')).status).toBe(200);
  }, PATIENCE);
  afterAll(async () => {
    server.kill();
    await home.killManager();
  });

  it('gives no file but those of the game, however its path is spelt', { timeout: PATIENCE }, async () => {
    const { pick, below } = dice();
    const { uuid } = JSON.parse(readFileSync(join(root, 'assets/textures/gem.png.meta'), 'utf8'));
    const inAssets = [uuid, LIBRARY_UUID].map((id) => `assets/main/native/${id.slice(0, 2)}/${id}`);
    expect((await fetched(`/${inAssets[0]}.png`)).text).toContain('PNG');
    const starts = ['', 'cocos-js', 'COCOS-JS', 'assets/internal', 'src/chunks', 'src/plugins', ...inAssets];
    const paths = [
      ...ENDS.map((end) => `/cocos-js/${end}`),
      `/${inAssets[1]}.bin`,
      `/${inAssets[1].replace('native', 'import')}.json`,
      ...['/', '//', '/cocos-js/', 'file://'].map((start) => start + encodeURI(join(root, 'secret.js'))),
    ];
    while (paths.length < sized(300, 10_000)) {
      const ups = Array.from({ length: below(6) }, () => pick(UPS));
      const slash = pick(SLASHES);
      paths.push(`/${pick(starts)}/${[...ups, pick(ENDS)].join(slash)}`);
    }
    const wrong = [];
    for (const path of paths) {
      const { status, text } = await fetched(path);
      if (status !== 404 || text.includes(SECRET) || text.includes(root))
        wrong.push(`${status} ${path}: ${text.slice(0, 80)}`);
    }
    expect(wrong.slice(0, 20)).toEqual([]);
    tell('site paths', { paths: paths.length });
  });

  it('answers only its own pages', async () => {
    const hosts = [
      'game.invalid',
      `127.0.0.1.game.invalid:${port}`,
      'localhost@game.invalid',
      'localhost.',
      '0.0.0.0',
    ];
    const origins = [
      'null',
      'http://game.invalid',
      `http://127.0.0.1:${port + 1}`,
      `https://127.0.0.1:${port}`,
      `http://localhost:${port}.game.invalid`,
    ];
    const embedded = ['cross-site', 'same-site'].flatMap((site) =>
      ['script', 'image', 'iframe', 'empty'].map((dest) => ({
        'sec-fetch-site': site,
        'sec-fetch-dest': dest,
      })),
    );
    for (const headers of [
      ...hosts.map((host) => ({ host })),
      ...origins.map((origin) => ({ origin })),
      ...embedded,
    ])
      for (const path of ['/', '/scripts.json', '/host.js'])
        expect((await fetched(path, headers)).status, JSON.stringify(headers)).toBe(403);
    for (const method of ['POST', 'PUT', 'OPTIONS'])
      expect((await fetched('/scripts.json', {}, method)).status).toBe(404);
    const own = await fetched('/scripts.json', {
      host: `localhost:${port}`,
      origin: `http://localhost:${port}`,
    });
    expect([own.status, own.headers['access-control-allow-origin']]).toEqual([200, undefined]);
  });

  it('outlasts requests that are no HTTP, and the loss of its engine', async () => {
    for (const text of ['GET /scripts.json HTTP/1.0\r\n\r\n', '\0\r\n\r\n', `GET /${'x'.repeat(100_000)}`]) {
      const socket = connect(port, '127.0.0.1').end(text);
      expect((await socket.toArray().catch(() => [])).join('')).not.toContain('200 OK');
    }
    rmSync(join(root, 'build'), { recursive: true });
    expect(await fetched('/')).toMatchObject({ status: 500, text: expect.stringContaining('no engine') });
  });
});
