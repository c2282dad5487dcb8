import { basename } from 'node:path';
import { Refusal, type Still } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { Browser } from 'puppeteer-core';
import { type Launched, launchBrowser } from './browser/browser';
import { findEngine } from './engine/find';
import { type Drawing, Game, type GameRequest, type StartReport } from './game';
import { ManagerLink } from './manager-link';
import { Preview, type PreviewRequest } from './preview';

/** The next run usually follows soon, and starting a browser is a good part of it. */
const IDLE_MILLISECONDS = 60_000;

/** Runs one project's game, one copy at a time, and lists it with the Manager. */
export class GameRunner {
  private running?: { game: Game; link: ManagerLink };
  private preview?: Preview;
  private launched?: Promise<Launched>;
  private idle?: NodeJS.Timeout;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly managerPort: () => number | undefined) {}

  /** Takes the place of the game that was running. */
  run(project: Project, projectId: string, request: GameRequest): Promise<StartReport & { gameId: string }> {
    return this.inTurn(async () => {
      await this.stopGame();
      clearTimeout(this.idle);
      const game = new Game(project, request, () => this.browser());
      const link = new ManagerLink(this.managerPort, {
        projectId,
        name: basename(project.root),
        scene: () => game.scene?.name,
        answer: (command) => game.answer(command),
      });
      this.running = { game, link };
      try {
        const report = await game.start();
        await link.connect();
        return { gameId: link.gameId, ...report };
      } catch (error) {
        await this.stopGame();
        return this.distrustBrowser(error);
      }
    });
  }

  /** Plays the first second of a game. */
  tryOut(project: Project, request: GameRequest): Promise<StartReport> {
    return this.apart(project, request, (game) => game.start(60));
  }

  /** Draws a scene or prefab in a window of the given size, with scripts off. */
  draw(project: Project, size: GameRequest['size'], still: Still): Promise<Drawing> {
    return this.apart(project, { from: 'source', size, allowedHosts: [] }, (game) => game.draw(still));
  }

  /** The address of today's files for a person's browser. It stays the same. */
  serve(project: Project, projectId: string, request: Omit<PreviewRequest, 'manager'>): Promise<string> {
    findEngine(project);
    const port = this.managerPort();
    const whole = { ...request, manager: port === undefined ? undefined : { port, projectId } };
    this.preview ??= new Preview(project, whole);
    this.preview.request = whole;
    return this.preview.url();
  }

  /** Whether a game was running. */
  stop(): Promise<boolean> {
    return this.inTurn(() => this.stopGame());
  }

  /** Ends the game and the browser, without waiting for a start. */
  async close(): Promise<void> {
    const { preview } = this;
    this.preview = undefined;
    await Promise.all([this.stopGame(), preview?.close()]);
    await this.closeBrowser();
  }

  /** Uses a game that nobody else sees, and ends it. */
  private apart<Result>(
    project: Project,
    request: GameRequest,
    use: (game: Game) => Promise<Result>,
  ): Promise<Result> {
    return this.inTurn(async () => {
      clearTimeout(this.idle);
      const game = new Game(project, request, () => this.browser());
      try {
        return await use(game).catch((error) => this.distrustBrowser(error));
      } finally {
        await game.stop();
        if (!this.running) this.closeBrowserSoon();
      }
    });
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async stopGame(): Promise<boolean> {
    const { running } = this;
    if (!running) return false;
    this.running = undefined;
    this.closeBrowserSoon();
    await Promise.all([running.game.stop(), running.link.close()]);
    return true;
  }

  private async browser(): Promise<Browser> {
    const known = await this.launched?.catch(() => undefined);
    if (known?.browser.connected) return known.browser;
    this.launched = (known?.close() ?? Promise.resolve()).then(launchBrowser);
    return (await this.launched).browser;
  }

  /** A browser that has lost one of its processes, or stands still, would fail the next game too. */
  private async distrustBrowser(error: unknown): Promise<never> {
    if (!this.running && error instanceof Refusal && error.code === 'GAME_LOST') await this.closeBrowser();
    throw error;
  }

  private closeBrowserSoon(): void {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.closeBrowser(), IDLE_MILLISECONDS).unref();
  }

  private async closeBrowser(): Promise<void> {
    clearTimeout(this.idle);
    const { launched } = this;
    this.launched = undefined;
    await launched?.then(({ close }) => close()).catch(() => undefined);
  }
}
