import type { Still } from '@cocos-mcp/contract';

/** A classic script for a page that Cocos MCP opens or serves. It runs first, and reads `globalThis.cocosMcpPage`. */
export const HOSTED_SCRIPT: string;

export interface PageOptions {
  /** Creator's preview starts its scene by itself. */
  startsItself?: boolean;
  /** By name, url or uuid. Default the one that the game starts with. */
  scene?: string;
  /** In our own browser: timers, `Date` and `performance.now` follow the frames. */
  virtualClock?: boolean;
  /** For an exact replay: no scene starts and no time passes until a command says so. */
  replay?: { seed: number; paused: boolean };
  /** In a person's browser: the Manager to connect to. */
  manager?: { port: number; projectId: string };
}

/** One script of a game that runs from source. */
export interface PageModule {
  /** Its url, or its path in `node_modules`. */
  id: string;
  /** A call of `System.register`, or for `commonJs` the body of a module. */
  code: string;
  commonJs?: boolean;
  /** The source line of each line of `code`. Absent when they are the same. */
  lines?: number[];
  /** The id behind each specifier. */
  imports: Record<string, string>;
  /** The names that it imports from the engine. */
  engineNames: string[];
  /** For a script of the project, which runs at the start and may register a component. */
  script?: { classId: string; name: string };
}

export interface PageScripts {
  modules: PageModule[];
  /** The exports of modules that are only data, such as `cc/env`. */
  constants: Record<string, object>;
  /** Why some scripts are empty. */
  errors: string[];
}

export interface PageState {
  /** The running scene. */
  scene?: { name: string; uuid: string };
  engine?: string;
  paused: boolean;
  /** What the game needs and this engine was built without: a class or an export, and who needs it. */
  lacking: [name: string, user?: string][];
}

/** `globalThis.cocosMcpHost` */
export interface PageHost {
  /** Resolves after the first frame, or for a replay once commands can run. Gives the error if the game cannot start. */
  started: Promise<string | undefined>;
  /** It has not started the engine, and waits for nothing but perhaps the network. */
  isStalled(): boolean;
  state(): PageState;
  /** Takes a `GameCommand`, and gives a `GameAnswer` without its type and id. */
  run(command: never): Promise<object>;
  warn(text: string): void;
  /** A place in compiled code as a place in its script. Nothing for any other code. */
  sourcePlace(address: string, line: number): string | undefined;
  /** A PNG, in base64. */
  draw(still: Still): Promise<string>;
}
