import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { Project } from '@cocos-mcp/project-model';
import { copyFixture, copyFolder, editPackage, scratchFolder } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { WEB_BUILD } from '@test/web-build';
import { expect, it } from 'vitest';
import { dice } from '../faults/size';
import { WAYS } from './ways';
import { Workspace } from './workspace';

const GAMES = process.env.COCOS_MCP_BREAKAGE_GAMES?.split(delimiter).filter(Boolean) ?? [];
const CASES = Number(process.env.COCOS_MCP_BREAKAGES ?? 217);
/** Twice what `check --run` plays. */
const FRAMES = 120;
if (GAMES.length === 0) console.warn('Skipped the breakage run: COCOS_MCP_BREAKAGE_GAMES is not set.');

interface Outcome {
  what: string;
  /** What the engine said that it does not say of the whole game. */
  failure?: string;
  foundBy?: 'error' | 'warning' | 'run';
}

function copyGame(source: string): string {
  const root = join(scratchFolder(), basename(source));
  for (const folder of ['assets', 'settings', 'extensions', 'node_modules', 'build'])
    if (existsSync(join(source, folder))) copyFolder(join(source, folder), join(root, folder));
  writeFileSync(join(root, 'package.json'), readFileSync(join(source, 'package.json')));
  editPackage(root, { uuid: randomUUID() });
  return root;
}

function sampleGame(): string {
  const root = copyFixture();
  const builds = join(GAMES[0], 'build');
  copyFolder(WEB_BUILD || join(builds, readdirSync(builds)[0]), join(root, 'build/web-mobile'));
  return root;
}

/** Ports and line numbers differ between runs. */
const gist = (text: string) => text.split('\n')[0].replace(/\d+/g, '0');

async function engineErrors(served: Served, scene: string): Promise<string[]> {
  const { body } = await served.call('game_control.play', { scene, frames: FRAMES });
  if (body.error && !/^GAME_/.test(body.error.code)) return [`${body.error.code}: ${body.error.message}`];
  if (body.error) return [body.error.message];
  const { logs } = await served.ok('game_query.logs', { level: 'warn' });
  // Our runner goes on without a file that the engine could not load, and says so.
  return logs
    .filter(({ level, text }) => level !== 'warn' || text.startsWith('Unavailable'))
    .map(({ text }) => text);
}

/** With `run`, a scene: all at once may take longer than one reply waits. */
async function problems(served: Served, run?: string): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  let cursor: string | undefined;
  do {
    const page = await served.ok('project_query.check', { run: run !== undefined, under: run, cursor });
    // These say nothing of what will fail.
    for (const { kind, asset, uuid, severity = 'error', message } of page.problems)
      if (!/^(orphan|missing)_meta$/.test(kind))
        found.set(`${kind} ${asset} ${uuid} ${gist(message)}`, severity);
    cursor = page.cursor;
  } while (cursor);
  return found;
}

/** By file: the first scenes that lead to it, in the whole game. */
function scenesByFile(root: string, scenes: string[]): (name: string) => string[] {
  const { assets, references } = new Project(root);
  const reached = scenes.map((scene) => {
    const urls = new Set([scene]);
    for (const url of urls)
      for (const used of references.dependencies(assets.byUrl(url)).assets)
        urls.add((used.parent ?? used).url);
    return urls;
  });
  return (name) =>
    scenes.filter((_, index) => reached[index].has(`db://assets/${name.replace(/\.meta$/, '')}`));
}

async function breakGame(root: string, stream: number, count: number): Promise<Outcome[]> {
  const served = await serve(root);
  try {
    const [game, random, ways] = [new Workspace(root), dice(stream), Object.entries(WAYS)];
    const scenes = game.files(/\.scene$/).map((name) => `db://assets/${name}`);
    const scenesOf = scenesByFile(root, scenes);
    // A small window draws faster.
    await served.ok('build_control.run', { size: [320, 180] });
    const usual = new Set<string>();
    for (const scene of scenes) for (const text of await engineErrors(served, scene)) usual.add(gist(text));
    const known = await problems(served);
    const knownAtRun = (text: string) => [...usual].some((error) => text.endsWith(error));
    const added = async (run?: string) =>
      [...(await problems(served, run))].filter(([key]) => !known.has(key) && !knownAtRun(key));
    const outcomes: Outcome[] = [];
    for (let turn = stream * count; outcomes.length < count; turn++) {
      const [way, change] = ways[turn % ways.length];
      let detail: string | undefined;
      for (let tries = 0; tries < 20 && detail === undefined; tries++) {
        game.restore();
        detail = change(game, random);
      }
      if (detail === undefined) continue;
      const isThere = (scene: string) => existsSync(join(root, scene.slice('db://'.length)));
      const users = [...game.touched.keys()].flatMap(scenesOf).filter(isThere);
      const scene = users.length > 0 ? random.pick(users) : scenes.find(isThere);
      const failure = scene && (await engineErrors(served, scene)).find((text) => !usual.has(gist(text)));
      const severities = (await added()).map(([, severity]) => severity);
      const byCheck = (['error', 'warning'] as const).find((severity) => severities.includes(severity));
      const foundBy = byCheck ?? (failure && (await added(scene)).length > 0 ? 'run' : undefined);
      outcomes.push({ what: `${basename(root)}: ${way}: ${detail}`, failure, foundBy });
      if (process.env.DEBUG) process.stdout.write(`${JSON.stringify(outcomes.at(-1))}\n`);
    }
    return outcomes;
  } finally {
    await served.close();
  }
}

it.runIf(GAMES.length > 0)(
  'check finds 95% of the breakages that fail on the engine, and its run the rest',
  async () => {
    const roots = [sampleGame(), ...GAMES.map(copyGame)];
    const each = Math.ceil(CASES / roots.length);
    const runs = roots.map((root, index) => breakGame(root, index, each));
    await Promise.allSettled(runs);
    const outcomes = (await Promise.all(runs)).flat();
    const failing = outcomes.filter(({ failure }) => failure);
    const by = (finder: Outcome['foundBy']) => failing.filter(({ foundBy }) => foundBy === finder);
    const figures = {
      breakages: outcomes.length,
      failOnEngine: failing.length,
      errorOfCheck: by('error').length,
      warningOfCheck: by('warning').length,
      onlyByRun: by('run').length,
      missed: by(undefined).length,
      reportedButStarts: outcomes.filter(({ failure, foundBy }) => !failure && foundBy).length,
    };
    const lines = [...by('run'), ...by(undefined)].map(
      ({ what, failure, foundBy }) =>
        `${foundBy ?? 'MISSED'}: ${what}\n    ${failure.slice(0, 240).replaceAll('\n', ' ')}`,
    );
    process.stdout.write(`${[...lines, JSON.stringify(figures)].join('\n')}\n`);
    expect(figures.failOnEngine).toBeGreaterThan(outcomes.length / 4);
    expect((figures.errorOfCheck + figures.warningOfCheck) / failing.length).toBeGreaterThanOrEqual(0.95);
    expect(figures.missed).toBe(0);
  },
  3_600_000,
);
