import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { type Agent, connectAgent } from './agent';
import { CLI, makeHome, type TestHome } from './home';
import { copyFixture } from './projects';

export interface Served extends Agent {
  home: TestHome;
  url: string;
  /** The first folder, and its id: the default of `call`. */
  root: string;
  projectId: string;
  /** The id of each folder, in order. */
  projectIds: string[];
  /** The `cocos-mcp serve` process. */
  process: ChildProcess;
  /** Stops it, and its Manager too unless the home was passed in. */
  close(): Promise<void>;
}

interface ServeOptions {
  home?: TestHome;
  /** Added to a new home's environment. */
  env?: Record<string, string>;
}

/** Runs the built `cocos-mcp serve` on a copy of the fixture, or on the given folders, and connects an agent. */
export async function serve(
  folders: string | string[] = copyFixture(),
  options: ServeOptions = {},
): Promise<Served> {
  const roots = [folders].flat();
  const home = options.home ?? (await makeHome(options.env));
  const child = spawn(process.execPath, [CLI, 'serve', '--json', ...roots], { env: home.env });
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  const ended = once(child, 'close');
  const line = await Promise.race([once(createInterface(child.stdout), 'line'), ended.then(() => undefined)]);
  if (!line) throw new Error(`cocos-mcp serve ended: ${errors}`);
  const { url, projects } = JSON.parse(line[0]) as {
    url: string;
    projects: { path: string; projectId: string }[];
  };
  const projectIds = roots.map(
    (root) => projects.find(({ path }) => path === realpathSync.native(root))?.projectId ?? '',
  );
  const [root = '', projectId = ''] = [roots[0], projectIds[0]];
  const agent = await connectAgent(url, projectId);
  return {
    ...agent,
    home,
    url,
    root,
    projectId,
    projectIds,
    process: child,
    async close() {
      await agent.close();
      child.kill();
      await ended;
      if (!options.home) await home.killManager();
    },
  };
}
