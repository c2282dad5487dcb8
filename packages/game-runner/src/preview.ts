import { type FSWatcher, watch } from 'node:fs';
import type { Project } from '@cocos-mcp/project-model';
import { pageScript } from './browser/game-page';
import { findEngine } from './engine/find';
import { type Listening, serveSite } from './site/server';
import { SourceSite } from './site/source-site';

export interface PreviewRequest {
  scene?: string;
  manager?: { port: number; projectId: string };
  allowedHosts: readonly string[];
}

/** Waits for a quiet moment, as an edit may save several files. */
const RELOAD = `{
  const read = () => fetch('changes').then((reply) => reply.text());
  read().then((first) => {
    let last = first;
    const poll = window.setInterval(() => read().then((now) => {
      if (now !== first && now === last) { clearInterval(poll); location.reload(); }
      last = now;
    }, () => {}), 400);
  });
}`;

/** The browser is the person's, so only the page's own policy keeps the game from other hosts. */
function policyOf({ allowedHosts, manager }: PreviewRequest): string {
  const hosts = allowedHosts.flatMap((host) => (host.includes(':') ? host : `${host}:*`));
  const sources = [
    ...hosts.flatMap((host) => [`http://${host}`, `https://${host}`, `ws://${host}`, `wss://${host}`]),
    ...(manager ? [`ws://127.0.0.1:${manager.port}/game`] : []),
  ];
  return `default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ${sources.join(' ')}; form-action 'none'`;
}

/** Serves today's files to a person's browser. The page reloads when an asset changes. */
export class Preview {
  private site?: SourceSite;
  private changes = 0;
  private readonly server: Promise<Listening> = serveSite((path) => this.read(path));
  private readonly watchers: FSWatcher[];

  constructor(
    private readonly project: Project,
    public request: PreviewRequest,
  ) {
    this.watchers = project.assets
      .mounts()
      .map(({ path }) => watch(path, { recursive: true }, () => this.changes++).on('error', () => {}));
  }

  async url(): Promise<string> {
    return `http://127.0.0.1:${(await this.server).port}/`;
  }

  async close(): Promise<void> {
    for (const watcher of this.watchers) watcher.close();
    (await this.server).close();
  }

  private async read(path: string): Promise<Buffer | string | undefined> {
    const { project, request } = this;
    if (path === 'changes') return String(this.changes);
    if (path === 'host.js')
      return (await pageScript({ scene: request.scene, manager: request.manager })) + RELOAD;
    if (path !== '') return this.site?.read(path);
    this.site = new SourceSite(project, findEngine(project));
    const head = `<meta http-equiv="Content-Security-Policy" content="${policyOf(request)}">\n<script src="host.js"></script>\n`;
    return String(this.site.read(path)).replace('</head>', () => `${head}</head>`);
  }
}
