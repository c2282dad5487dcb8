import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { WebBuild } from '../packages/game-runner/src/engine/web-build';
import { serveSite } from '../packages/game-runner/src/site/server';
import { launchChromium } from '../test-support/engine-page';
import { copyFixture, copyFolder, scratchFolder } from '../test-support/projects';
import { type Served, serve } from '../test-support/serve';
import { hasWebBuild, WEB_BUILD } from '../test-support/web-build';
import { median, millisecondsOf, type Row, ratioRow } from './row';

const ROUNDS = 3;
const FRAMES = 3600;

async function medianOf(work: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await work());
  return median(times);
}

/** From starting the browser to the first frame of the first scene. The build is as Creator made it, splash screen and all. */
async function openBuild(): Promise<number> {
  const build = WebBuild.at(WEB_BUILD) as WebBuild;
  const server = await serveSite((path) => build.read(path || 'index.html'));
  const start = performance.now();
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.route(
      (url) => url.port !== String(server.port),
      (route) => route.abort(),
    );
    await page.goto(`http://127.0.0.1:${server.port}/`, { waitUntil: 'commit' });
    await page.waitForFunction('globalThis.cc?.director?.getScene() && cc.director.getTotalFrames() > 0');
    return performance.now() - start;
  } finally {
    await browser.close();
    server.close();
  }
}

async function withServer<Result>(root: string, work: (served: Served) => Promise<Result>): Promise<Result> {
  const served = await serve(root, { env: { COCOS_MCP_ENGINE: WEB_BUILD } });
  return work(served).finally(served.close);
}

async function editAndPlay(root: string): Promise<{ edit: number; play: number }> {
  const scripts = readdirSync(join(root, 'assets'), { recursive: true, encoding: 'utf8' });
  const script = join(root, 'assets', String(scripts.find((name) => /(?<!\.d)\.ts$/.test(name))));
  return withServer(root, async (served) => {
    const run = (): Promise<number> => millisecondsOf(() => served.ok('build_control.run'));
    await run();
    const edit = await medianOf(() => {
      appendFileSync(script, '\n// Changed.\n');
      return run();
    });
    const play = await millisecondsOf(async () => {
      const { frames } = await served.ok('game_control.play', { restart: true, frames: FRAMES });
      if (frames !== FRAMES) throw new Error(`The play stopped after ${frames} frames.`);
    });
    return { edit, play };
  });
}

/** The sample game, and the project that `COCOS_WEB_BUILD` lies in, if it lies in one. */
export async function runs(): Promise<Row[]> {
  if (!hasWebBuild('the suite run')) return [];
  const playRow = (name: string, time: number): Row =>
    ratioRow(`play of ${name}`, time, (FRAMES / 60) * 1000, 0.1, 'real time');
  const sample = await editAndPlay(copyFixture());
  const rows = [
    {
      name: 'Edit to first frame, the sample game',
      value: sample.edit / 1000,
      target: 2,
      unit: 's',
      detail: '',
    },
    playRow('the sample game', sample.play),
  ];
  const project = join(WEB_BUILD, '../..');
  if (!existsSync(join(project, 'assets'))) return rows;
  const root = scratchFolder();
  copyFolder(project, root);
  const opened = await medianOf(openBuild);
  const first = await medianOf(() =>
    withServer(root, (served) => millisecondsOf(() => served.ok('build_control.run'))),
  );
  const real = await editAndPlay(root);
  return [
    ...rows,
    ratioRow('First run of a real game', first, opened, 2, 'opening its build'),
    ratioRow('Edit to first frame, a real game', real.edit, opened, 1, 'opening its build'),
    playRow('a real game', real.play),
  ];
}
