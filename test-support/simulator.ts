import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Control } from '../packages/creator-simulator/src/control';
import type { ControlReply } from '../packages/creator-simulator/src/control-protocol';
import type { Person } from '../packages/creator-simulator/src/person';

import { PLAIN_ENV } from './home';
import { copyFolder } from './projects';

const built = (path: string): string => fileURLToPath(new URL(`../packages/${path}`, import.meta.url));

const SIMULATOR = built('creator-simulator/dist/creator-simulator.cjs');
export const BUILT_EXTENSION = built('worker-extension/dist/cocos-mcp-server');

export interface SimulatorOptions {
  /** Added to this process's environment. Give the extension its own `COCOS_MCP_HOME` here. */
  env?: NodeJS.ProcessEnv;
  /** The url of the scene to show first. Without it, an untitled scene. */
  scene?: string;
  multiTab?: boolean;
  /** The length of each of the three phases of start-up. */
  startupMs?: number;
  /** False to return at once; `ready()` then waits. */
  wait?: boolean;
  creatorVersion?: string;
  language?: string;
  /** What the extension finds in `process.execPath`. */
  execPath?: string;
  /** What the extension finds in `process.versions.node`. */
  nodeVersion?: string;
  /** The Node binary that runs the simulator. */
  node?: string;
}

type Remote<Local> = {
  [Key in keyof Local]: Local[Key] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Simulator extends Omit<Remote<Control>, 'request'> {
  /** Sends an editor message that is neither counted nor hit by a fault. */
  request<Reply = unknown>(target: string, message: string, ...args: unknown[]): Promise<Reply>;
  person: Remote<Person>;
  pid: number;
  /** Resolves when the process has ended. */
  exited: Promise<unknown>;
  /** Everything that the simulator and its extensions have printed. */
  output(): string;
  /** Closes the editor: extensions unload, and unsaved edits are dropped. */
  quit(): Promise<void>;
  /** Ends the editor with no `unload`. */
  kill(): Promise<void>;
}

export function installExtension(project: string, from: string = BUILT_EXTENSION): void {
  copyFolder(from, join(project, 'extensions', 'cocos-mcp-server'));
}

function commandLine(project: string, options: SimulatorOptions): string[] {
  const { scene, startupMs, creatorVersion, language, execPath, nodeVersion } = options;
  const values = {
    scene,
    'startup-ms': startupMs,
    'creator-version': creatorVersion,
    language,
    'exec-path': execPath,
    'node-version': nodeVersion,
  };
  const given = Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, `${value}`],
  );
  return ['--project', project, '--nologin', ...given, ...(options.multiTab ? ['--multi-tab'] : [])];
}

/** Starts the built simulator on a project, which it writes to: give it a copy. */
export async function startSimulator(project: string, options: SimulatorOptions = {}): Promise<Simulator> {
  const child = fork(SIMULATOR, commandLine(project, options), {
    env: { ...PLAIN_ENV, ELECTRON_RUN_AS_NODE: undefined, NODE_OPTIONS: undefined, ...options.env },
    execPath: options.node,
    execArgv: [],
    serialization: 'advanced',
    silent: true,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'exit');
  const pending = new Map<number, (reply: ControlReply) => void>();
  child.on('message', (reply: ControlReply) => pending.get(reply.id)?.(reply));

  let lastId = 0;
  const call = async (command: string, args: unknown[]): Promise<unknown> => {
    const id = ++lastId;
    const ended = exited.then((): ControlReply => ({ id, error: `The simulator has ended.\n${output}` }));
    const answered = new Promise<ControlReply>((resolve) => pending.set(id, resolve));
    child.send({ id, command, args }, () => undefined);
    const { result, error } = await Promise.race([answered, ended]);
    pending.delete(id);
    if (error !== undefined) throw new Error(error);
    return result;
  };
  const remote = (name: string, local: object): unknown =>
    new Proxy(local, {
      get: (own, key) =>
        key in own || typeof key !== 'string' || key === 'then'
          ? Reflect.get(own, key)
          : (...args: unknown[]) => call(`${name}.${key}`, args),
    });

  const simulator = remote('editor', {
    person: remote('person', {}),
    pid: child.pid,
    exited,
    output: () => output,
    async quit() {
      if (child.connected) child.disconnect();
      await exited;
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  }) as Simulator;
  if (options.wait !== false) await simulator.ready();
  return simulator;
}
