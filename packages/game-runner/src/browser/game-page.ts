import { setTimeout as sleep } from 'node:timers/promises';
import { type GameAnswer, type GameCommand, Refusal, type Still } from '@cocos-mcp/contract';
import type { PageHost, PageOptions, PageState } from '@cocos-mcp/game-runtime/hosted-script';
import type { Browser, BrowserContext, Page } from 'puppeteer-core';
import type { Listening } from '../site/server';
import { refusingProxy } from './browser';
import { watchForSpin } from './watchdog';

declare const cocosMcpHost: PageHost;

export interface PageRequest {
  url: URL;
  size: [width: number, height: number];
  /** The hosts that it may reach besides its own. */
  allowedHosts: readonly string[];
  options: PageOptions;
}

const OPEN_MILLISECONDS = 30_000;
const START_MILLISECONDS = 40_000;
const LOOK_MILLISECONDS = 250;
/** So many in a row, as a page may be between two steps. */
const STALLED_LOOKS = 8;
const MAX_BLOCKED = 20;

/** Loaded on demand, as it is a product of the build. */
export async function pageScript(options: PageOptions): Promise<string> {
  const { HOSTED_SCRIPT } = await import('@cocos-mcp/game-runtime/hosted-script');
  return `globalThis.cocosMcpPage ??= ${JSON.stringify(options)};\n${HOSTED_SCRIPT}`;
}

/** One life of a game: a page with storage of its own, which reaches no host but those that it was given. */
export class GamePage {
  /** The addresses that it tried to reach. */
  readonly blocked = new Set<string>();
  private readonly life = new AbortController();
  /** Rejects with why the page has ended. */
  private readonly ended = new Promise<never>((_, reject) =>
    this.life.signal.addEventListener('abort', () => reject(this.life.signal.reason)),
  );
  private openRequests = 0;
  private proxy?: Listening;
  private context?: BrowserContext;
  private page?: Page;

  constructor() {
    this.ended.catch(() => undefined);
  }

  async open(browser: Browser, request: PageRequest): Promise<void> {
    this.proxy = await refusingProxy((address) => this.noteBlocked(address));
    const late = setTimeout(
      () =>
        this.end(
          new Refusal('GAME_LOST', `The browser opened no page in ${OPEN_MILLISECONDS / 1000} s.`, RUN_AGAIN),
        ),
      OPEN_MILLISECONDS,
    );
    const page = await this.guarded(this.blankPage(browser, request)).finally(() => clearTimeout(late));
    await this.guarded(
      page.goto(request.url.href, { waitUntil: 'domcontentloaded', timeout: START_MILLISECONDS }),
    );
  }

  private async blankPage(
    browser: Browser,
    { url, size, allowedHosts, options }: PageRequest,
  ): Promise<Page> {
    this.context = await browser.createBrowserContext({
      proxyServer: `127.0.0.1:${this.proxy?.port}`,
      proxyBypassList: ['<-loopback>', url.host, ...allowedHosts],
      downloadBehavior: { policy: 'deny' },
    });
    const page = await this.context.newPage();
    this.page = page;
    page.on('request', () => this.openRequests++);
    for (const event of ['requestfinished', 'requestfailed'] as const)
      page.on(event, () => this.openRequests--);
    page.on('dialog', (dialog) => dialog.dismiss().catch(() => undefined));
    page.on('error', () =>
      this.end(new Refusal('GAME_LOST', "The game's page crashed, perhaps for lack of memory.", RUN_AGAIN)),
    );
    page.on('close', () => this.end(new Refusal('GAME_LOST', "The game's browser has ended.", RUN_AGAIN)));
    const [session] = await Promise.all([
      page.createCDPSession(),
      page.setViewport({ width: size[0], height: size[1] }),
      pageScript(options).then((script) => page.evaluateOnNewDocument(script)),
    ]);
    watchForSpin(session, this.life.signal).then(
      (place) => this.end(spinning(place)),
      () => undefined,
    );
    return page;
  }

  /** Why the game could not start, if it could not. */
  started(): Promise<string | undefined> {
    const late = `The game showed no frame in ${START_MILLISECONDS / 1000} s.`;
    const wait = new AbortController();
    return Promise.race([
      this.guarded((this.page as Page).evaluate(() => cocosMcpHost.started)),
      this.stalled(wait.signal),
      sleep(START_MILLISECONDS, late, { ref: false, signal: wait.signal }),
    ]).finally(() => wait.abort());
  }

  private async stalled(signal: AbortSignal): Promise<string> {
    for (let looks = 0; looks < STALLED_LOOKS; ) {
      await sleep(LOOK_MILLISECONDS, undefined, { signal });
      const isStalled = await this.guarded((this.page as Page).evaluate(() => cocosMcpHost.isStalled()));
      looks = isStalled && this.openRequests === 0 ? looks + 1 : 0;
    }
    return 'Its page has loaded, and has not started the engine.';
  }

  state(): Promise<PageState> {
    return this.guarded((this.page as Page).evaluate(() => cocosMcpHost.state()));
  }

  run(command: GameCommand): Promise<Omit<GameAnswer, 'type' | 'id'>> {
    return this.guarded((this.page as Page).evaluate((given) => cocosMcpHost.run(given as never), command));
  }

  draw(still: Still): Promise<string> {
    return this.guarded((this.page as Page).evaluate((given) => cocosMcpHost.draw(given), still));
  }

  /** Adds a line to the game's log. */
  warn(text: string): void {
    this.page?.evaluate((given) => cocosMcpHost.warn(given), text).catch(() => undefined);
  }

  end(
    reason: Refusal = new Refusal('GAME_LOST', 'The game was stopped or restarted during the call.'),
  ): void {
    if (this.life.signal.aborted) return;
    this.life.abort(reason);
    this.proxy?.close();
    this.context?.close().catch(() => undefined);
  }

  private noteBlocked(address: string): void {
    if (this.blocked.has(address) || this.blocked.size >= MAX_BLOCKED) return;
    this.blocked.add(address);
    this.warn(`Blocked: ${address}. allowedHosts in settings/cocos-mcp.json lets the game reach a host.`);
  }

  /** The driver's own errors say nothing of the cause. */
  private guarded<Result>(work: Promise<Result>): Promise<Result> {
    const explained = work.catch((error: Error) => {
      throw new Refusal(
        'GAME_LOST',
        `The game's page was closed or left: ${error.message.slice(0, 200)}`,
        RUN_AGAIN,
      );
    });
    return Promise.race([this.ended, explained]);
  }
}

const RUN_AGAIN = 'build_control {"action":"run"}';

function spinning(place: string): Refusal {
  return new Refusal(
    'GAME_ERROR',
    `The game never returned from ${place}, so it was ended.`,
    `Fix that loop, then ${RUN_AGAIN}`,
  );
}
