import { setTimeout as sleep } from 'node:timers/promises';
import {
  type GameAnswer,
  type GameCommand,
  type GameInput,
  type PlayResult,
  Refusal,
  type Still,
  toErrorBody,
} from '@cocos-mcp/contract';
import type { PageOptions } from '@cocos-mcp/game-runtime/hosted-script';
import type { Project } from '@cocos-mcp/project-model';
import type { Browser } from 'puppeteer-core';
import { GamePage } from './browser/game-page';
import { findEngine, requireWebBuild } from './engine/find';
import { type Listening, serveSite } from './site/server';
import { buildSite, type Site, type Unavailable } from './site/site';
import { SourceSite } from './site/source-site';

export interface GameRequest {
  /** Today's files, the newest web build, or the address of Creator's preview. */
  from: 'source' | 'build' | URL;
  /** A url. Default the one that the game starts with. */
  scene?: string;
  size?: [width: number, height: number];
  allowedHosts: readonly string[];
}

export interface StartReport {
  scene?: string;
  engine?: string;
  errors: string[];
  unavailable: Unavailable[];
  blocked: string[];
}

export interface Drawing extends StartReport {
  /** In base64. */
  png: string;
}

type Answer = Omit<GameAnswer, 'type' | 'id'>;

/** A larger window only costs time, on a machine that draws in software. */
const MAX_SIDE = 1280;
const COMMAND_MILLISECONDS = 30_000;
const MAX_LOG_LINES = 1500;

function windowFor({ settings }: Project): [number, number] {
  const { width, height } = settings.designResolution();
  const scale = Math.min(1, MAX_SIDE / Math.max(width, height));
  return [Math.round(width * scale), Math.round(height * scale)];
}

/** A release engine's errors are a number, a link and bare ids. */
function withNames(text: string, { assets }: Project): string {
  return text.replace(
    /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(@\w+)*/g,
    (uuid) => assets.byUuid(uuid)?.url ?? uuid,
  );
}

/** From the oldest on, as the first error is often the cause of the rest. */
async function logsOf(page: GamePage, level: 'warn' | 'error'): Promise<string[]> {
  const deadline = Date.now() + COMMAND_MILLISECONDS;
  const texts: string[] = [];
  const input = { level, cursor: '0' };
  // A game that never stops logging has no last page.
  while (texts.length < MAX_LOG_LINES) {
    const { result } = await page.run({ id: 0, name: 'game_query.logs', input, deadline });
    const read = result as { logs: { text: string }[]; cursor: string; more?: number };
    texts.push(...read.logs.map(({ text }) => text));
    if (!read.more) break;
    input.cursor = read.cursor;
  }
  return texts;
}

async function troublesOf(page: GamePage): Promise<string[]> {
  // The engine only warns of a collider or joint that its backend lacks, and then ignores it.
  const ignored = (await logsOf(page, 'warn')).filter((text) => /^\S+ physics does not support /.test(text));
  return [...(await logsOf(page, 'error')), ...ignored];
}

/** A game in a browser of our own. Each restart is a new page, on the files as they are then. */
export class Game {
  /** The running scene, as last seen. */
  scene?: { name: string; uuid: string };
  private page?: GamePage;
  private site?: Site;
  private server?: Promise<Listening>;
  /** How many of the site's `unavailable` have been told. */
  private told = 0;

  constructor(
    private readonly project: Project,
    private readonly request: GameRequest,
    private readonly browser: () => Promise<Browser>,
  ) {}

  /** Resolves after the first frame. With `frames`, it steps that many as a replay, and stays paused. */
  async start(frames?: number): Promise<StartReport> {
    const replay = frames === undefined ? undefined : { seed: 1, paused: true };
    const page = await this.open({ scene: this.request.scene, replay });
    let failure = await page.started();
    const deadline = Date.now() + COMMAND_MILLISECONDS;
    if (replay && failure === undefined) {
      const input = { scene: this.request.scene, frames };
      const { error, result } = await page.run({ id: 0, name: 'game_control.play', input, deadline });
      if ((result as PlayResult | undefined)?.stopped === 'time_limit')
        failure = 'Its first frames took too long.';
      failure ??= error?.message;
    }
    return this.report(page, failure);
  }

  async draw(still: Still): Promise<Drawing> {
    const page = await this.open({ replay: { seed: 1, paused: true } }, false);
    const failure = await page.started();
    const png = failure === undefined ? await page.draw(still) : '';
    return { ...(await this.report(page, failure)), png };
  }

  /** What has gone wrong so far. With a `failure` it is thrown. */
  private async report(page: GamePage, failure: string | undefined): Promise<StartReport> {
    const logs = await troublesOf(page);
    const { scene, engine, lacking } = await page.state();
    const lacks = lacking.map(([name, user = this.request.scene ?? `${scene?.name}.scene`]) => ({
      asset: user,
      reason: `This engine was built without ${name}. Switch its module on, and make a new web build.`,
    }));
    const unavailable = [
      ...(this.site?.unavailable ?? []),
      ...new Map(lacks.map((lack) => [lack.reason, lack])).values(),
    ];
    const errors = [...new Set(logs)].map((text) => withNames(text, this.project));
    if (failure !== undefined) {
      const causes = [...errors, ...unavailable.map(({ asset, reason }) => `${asset}: ${reason}`)];
      throw new Refusal(
        'GAME_ERROR',
        [`The game did not start. ${failure}`, ...causes.slice(0, 10)].join('\n'),
      );
    }
    [this.scene, this.told] = [scene, this.site?.unavailable.length ?? 0];
    return { scene: scene?.name, engine, errors, unavailable, blocked: [...page.blocked] };
  }

  /** Never rejects. */
  async answer(command: GameCommand): Promise<Answer> {
    try {
      const { restart, scene, seed = 1 } = command.input as GameInput<'game_control.play'>;
      const isFresh =
        command.name === 'game_control.restart' ||
        (command.name === 'game_control.play' && (restart || scene !== undefined));
      const answer = await (isFresh
        ? this.afresh(command, scene, seed)
        : (this.page as GamePage).run(command));
      if (command.name.startsWith('game_control'))
        this.scene = (await this.page?.state())?.scene ?? this.scene;
      return answer;
    } catch (error) {
      return { error: toErrorBody(error) };
    }
  }

  async stop(): Promise<void> {
    this.page?.end();
    (await this.server)?.close();
  }

  private async afresh(command: GameCommand, wanted: string | undefined, seed: number): Promise<Answer> {
    const before = await this.page?.state().catch(() => undefined);
    const scene = wanted ?? (before?.scene ?? this.scene)?.uuid;
    const page = await this.open({ scene, replay: { seed, paused: before?.paused === true } });
    const failure = await page.started();
    if (failure !== undefined)
      throw new Refusal('GAME_ERROR', `The game did not start. ${failure}`, 'game_query logs');
    return page.run({ ...command, input: { ...command.input, scene } });
  }

  private async open(options: PageOptions, withScripts: boolean = true): Promise<GamePage> {
    const { project, request } = this;
    const { from, allowedHosts } = request;
    const source = from === 'source' ? new SourceSite(project, findEngine(project), withScripts) : undefined;
    this.site = source ?? (from === 'build' ? buildSite(requireWebBuild(project)) : undefined);
    this.told = 0;
    this.page?.end();
    const page = new GamePage();
    this.page = page;
    const launching = this.browser();
    // The browser is another process, and starts meanwhile.
    await Promise.race([launching, sleep(50)]);
    source?.compile();
    this.server ??= from instanceof URL ? undefined : serveSite((path) => this.read(path));
    await page.open(await launching, {
      url: from instanceof URL ? from : new URL(`http://127.0.0.1:${(await this.server)?.port}/`),
      size: request.size ?? windowFor(project),
      allowedHosts,
      options: { ...options, virtualClock: true, startsItself: from instanceof URL },
    });
    return page;
  }

  /** What turns out to be unavailable goes to the game's log, as the start may have been reported long ago. */
  private read(path: string): Buffer | string | undefined {
    const body = this.site?.read(path);
    for (const { asset, reason } of this.site?.unavailable.slice(this.told) ?? [])
      this.page?.warn(`Unavailable: ${asset}: ${reason}`);
    this.told = this.site?.unavailable.length ?? 0;
    return body;
  }
}
