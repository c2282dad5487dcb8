import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, connectAgent } from './agent';
import { makeHome, type TestHome } from './home';
import { copyFixture } from './projects';
import { installExtension, type Simulator, type SimulatorOptions, startSimulator } from './simulator';

export interface Creator extends Agent {
  sim: Simulator;
  home: TestHome;
  root: string;
  projectId: string;
  /** Quits the simulator, and ends its Manager too unless the home was passed in. */
  close(): Promise<void>;
}

export interface CreatorOptions extends SimulatorOptions {
  root?: string;
  home?: TestHome;
}

/** Retries while no Manager listens yet. */
export async function agentOf(home: Pick<TestHome, 'url'>, projectId?: string): Promise<Agent> {
  for (const giveUp = Date.now() + 60_000; ; await sleep(25)) {
    try {
      return await connectAgent(home.url, projectId);
    } catch (error) {
      if (Date.now() > giveUp) throw error;
    }
  }
}

/** The built extension in the simulator, on a copy of the fixture, with an agent connected. */
export async function startCreator({
  root = copyFixture(),
  ...options
}: CreatorOptions = {}): Promise<Creator> {
  const home = options.home ?? (await makeHome());
  installExtension(root);
  const sim = await startSimulator(root, { ...options, env: { ...home.env, ...options.env } });
  const waiter = await agentOf(home);
  const { projectId } = (await waiter.ok('system_control.wait_for_project', { path: root, mode: 'creator' }))
    .project;
  await waiter.close();
  const agent = await agentOf(home, projectId);
  return {
    ...agent,
    sim,
    home,
    root,
    projectId,
    async close() {
      await agent.close();
      await sim.quit();
      if (!options.home) await home.killManager();
    },
  };
}
