import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeHome, type TestHome } from '@test/home';
import { copyFixture, REPO, scratchFolder } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { expect, vi } from 'vitest';

const SHIM = fileURLToPath(new URL('shim.cjs', import.meta.url));
const NOBODY = 65534;
const MANAGER = join(REPO, 'packages/manager/dist/cocos-mcp-manager.cjs');

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** Steps are the Worker's calls that change the disk, counted from when the fault was set. */
interface Fault {
  record?: boolean;
  /** SIGKILL before this step: for the Worker, or else for `victim`. */
  killAt?: number;
  victim?: number;
  /** The Worker stands still before this step, until `release`. */
  holdAt?: number;
  /** The Worker's process is suspended before this step. */
  stopAt?: number;
  /** Another program saves just before this step, in one of the ways of `savers.cjs`. */
  save?: { at: number; how: string; path: string; content: string };
  /** As on exFAT. */
  noLinks?: boolean;
  /** The rename or link at this step fails, `times` times or for good. */
  lock?: { at: number; code: 'EBUSY' | 'EPERM'; times?: number };
  roomInBytes?: number;
}

/** The built Manager and headless Worker, each in a process of its own with the shim preloaded. */
export class Rig {
  agent: Served;
  private faults = 0;

  private constructor(
    readonly root: string,
    readonly home: TestHome,
    private readonly folder: string,
  ) {}

  static async start({ root = copyFixture(), heapMegabytes = 1024, env = {} } = {}): Promise<Rig> {
    const folder = scratchFolder();
    const NODE_OPTIONS = `--require ${JSON.stringify(SHIM)} --max-old-space-size=${heapMegabytes}`;
    const home = await makeHome({ FAULTS_FOLDER: folder, NODE_OPTIONS, COCOS_MCP_IDLE_MS: '120000', ...env });
    const rig = new Rig(root, home, folder);
    rig.set({});
    // A Manager that a Worker starts would drop NODE_OPTIONS.
    spawn(process.execPath, [MANAGER, String(home.port)], { env: home.env, stdio: 'ignore' }).unref();
    await eventually(() => expect(home.managerPid()).toBeDefined());
    await rig.startWorker();
    return rig;
  }

  async startWorker(): Promise<void> {
    await this.agent?.close();
    this.agent = await serve(this.root, { home: this.home });
  }

  set(fault: Fault): void {
    writeFileSync(join(this.folder, 'fault.json'), JSON.stringify({ id: ++this.faults, ...fault }));
  }

  /** The names of the steps since `record` was set. */
  steps(): string[] {
    return JSON.parse(readFileSync(join(this.folder, 'steps.json'), 'utf8'));
  }

  held(): Promise<void> {
    return eventually(() => expect(existsSync(join(this.folder, 'held'))).toBe(true));
  }

  release(): void {
    rmSync(join(this.folder, 'held'));
  }

  async workerEnded(): Promise<void> {
    const worker = this.agent.process;
    if (worker.exitCode === null && worker.signalCode === null) await once(worker, 'exit');
  }

  /** For a run as root: the Worker becomes the user nobody. */
  async dropPrivileges(): Promise<void> {
    for (const name of ['.', ...readdirSync(this.folder)]) chmodSync(join(this.folder, name), 0o777);
    await eventually(() => expect(this.healthFiles()).toHaveLength(3));
    for (const path of this.healthFiles()) chmodSync(path, 0o777);
    const pulses = join(this.home.folder, 'pulses');
    for (const folder of [this.home.folder, pulses]) chmodSync(folder, 0o777);
    for (const name of readdirSync(pulses)) chownSync(join(pulses, name), NOBODY, NOBODY);
    this.agent.process.kill('SIGUSR2');
    await eventually(() => expect(existsSync(join(this.folder, 'unprivileged'))).toBe(true));
  }

  /** The Manager, the command and the project's thread are the ones that started, alive and unpolluted. */
  async expectHealthy(): Promise<{ peakMegabytes: number }> {
    const now = Date.now();
    const reports = await eventually(() => {
      const read = this.healthFiles().map((path) => JSON.parse(readFileSync(path, 'utf8')));
      expect(read.map(({ at }) => at > now)).toEqual([true, true, true]);
      return read;
    });
    expect(reports.flatMap(({ polluted }) => polluted)).toEqual([]);
    return { peakMegabytes: Math.max(...reports.map(({ peakMegabytes }) => peakMegabytes)) };
  }

  async close(): Promise<void> {
    await this.agent.close();
    await this.home.killManager();
  }

  private healthFiles(): string[] {
    return readdirSync(this.folder)
      .filter((name) => name.startsWith('health-'))
      .map((name) => join(this.folder, name));
  }
}
