// A project running on the real engine in Chromium, with software WebGL.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { type EngineOptions, engineDir, GAME_MARKUP } from './engine';
import { EngineLibrary } from './engine-library';
import { compileGame } from './engine-scripts';

export interface GameOptions extends EngineOptions {
  /** The first scene, by url or uuid. */
  scene: string;
  /** Script text that runs before the engine loads. */
  prelude?: string;
}

interface GameServer {
  url: string;
  size: [number, number];
  close(): Promise<void>;
}

export interface RunningGame extends GameServer {
  /** In the page, `ccModule` is what scripts import from `cc`, and `cc` is the engine's own global. */
  page: Page;
  errors: string[];
  warnings: string[];
}

export function launchChromium(): Promise<Browser> {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  return chromium.launch({
    executablePath: process.env.CHROMIUM_PATH ?? candidates.find((file) => existsSync(file)),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'],
  });
}

function gamePage(library: EngineLibrary, { scene, prelude = '' }: GameOptions): string {
  const settings = { ...library.settings(), launch: { launchScene: library.find(scene).url } };
  return `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<style>html,body{margin:0;overflow:hidden;background:#000}canvas{display:block;width:100%;height:100%;outline:0}</style>
${GAME_MARKUP}<script>${prelude}</script><script src="cc.js"></script><script src="game.js"></script>
<script>window.gameStarted = bootEngine(${JSON.stringify(settings)}).then(() => new Promise((started) => cc.game.run(started)));</script>`;
}

/** Serves the project on a loopback port, as Creator's preview does. Each page load reads the files again. */
export async function serveGame(projectDir: string, options: GameOptions): Promise<GameServer> {
  const library = new EngineLibrary(engineDir, projectDir);
  const bodyOf = async (path: string): Promise<string | Buffer | undefined> => {
    if (path === '/cc.js') return readFileSync(join(engineDir, 'cc.js'));
    if (path === '/game.js') return compileGame(library, options.env);
    if (path !== '/') return library.serve(path);
    library.rescan();
    return gamePage(library, options);
  };
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(request.url?.split('?')[0] ?? '/');
    try {
      const body = await bodyOf(path);
      const type =
        path === '/' ? 'text/html' : path.endsWith('.js') ? 'text/javascript' : 'application/octet-stream';
      response
        .writeHead(body === undefined ? 404 : 200, { 'content-type': `${type}; charset=utf-8` })
        .end(body);
    } catch (error) {
      console.error(`Cannot serve ${path}:`, error);
      response.writeHead(500).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { width, height } = library.settings().screen.designResolution;
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    size: options.size ?? [width, height],
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

/** Opens the game in a new page and resolves once its first scene has been drawn. */
export async function bootGame(
  browser: Browser,
  projectDir: string,
  options: GameOptions,
): Promise<RunningGame> {
  const server = await serveGame(projectDir, options);
  const page = await browser.newPage({ viewport: { width: server.size[0], height: server.size[1] } });
  const errors: string[] = [];
  const warnings: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
    if (message.type() === 'warning' && !message.text().includes('GL Driver Message'))
      warnings.push(message.text());
  });
  const close = async (): Promise<void> => {
    await page.close();
    await server.close();
  };
  try {
    await page.goto(server.url);
    await page.evaluate(
      'gameStarted.then(() => new Promise((drawn) => cc.director.once("director_after_draw", drawn)))',
    );
  } catch (cause) {
    await close();
    throw new Error(`The game did not start: ${errors.join('\n')}`, { cause });
  }
  return { ...server, page, errors, warnings, close };
}
