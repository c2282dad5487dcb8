import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@cocos-mcp/contract';
import type { EditorApi, Remote } from '../bridge';
import type { Commands, Queries } from './messages';

/** How long the editor may take to answer one message, to load a document or to import an asset. */
export const PATIENCE = Number(process.env.COCOS_MCP_EDITOR_TIMEOUT_MS) || 30_000;
/** How long the effect of an answered message may lag behind the answer. */
export const LAG = PATIENCE / 10;

const FIRST_PAUSE = 4;
const LONGEST_PAUSE = 250;

/** Asks at once, and then ever less often, until the answer is truthy. Nothing when the time is up. */
export async function poll<Answer>(
  ask: () => Answer | Promise<Answer>,
  patience: number,
): Promise<Exclude<NonNullable<Answer>, false> | undefined> {
  const giveUp = Date.now() + patience;
  for (let pause = FIRST_PAUSE; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    const answer = await ask();
    if (answer) return answer as Exclude<NonNullable<Answer>, false>;
    if (Date.now() >= giveUp) return undefined;
    await sleep(pause);
  }
}

export function timeout(what: string): Refusal {
  return new Refusal(
    'TIMEOUT',
    `Creator has not ${what} within ${PATIENCE / 1000} s. It may be showing a dialog.`,
    'Ask the person to look at Creator, call system_control wait_for_project, then read what is there.',
  );
}

export function isTimeout(error: unknown): boolean {
  return error instanceof Refusal && error.code === 'TIMEOUT';
}

export async function inTime<Answer>(answer: Promise<Answer>, what: string): Promise<Answer> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(timeout(what)), PATIENCE);
  });
  return Promise.race([answer, late]).finally(() => clearTimeout(timer));
}

/** Every editor message goes through here, with a time limit. */
export class Channel {
  private readonly outstanding = new Set<Promise<unknown>>();

  constructor(readonly editor: Remote<EditorApi>) {}

  ask<Name extends keyof Queries>(
    name: Name,
    ...args: Parameters<Queries[Name]>
  ): Promise<ReturnType<Queries[Name]>> {
    return inTime(this.request(name, args), `answered ${name}`);
  }

  send<Name extends keyof Commands>(
    name: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>> {
    return this.waitFor(this.request(name, args), `answered ${name}`);
  }

  /** A command that times out may still land, so it stays outstanding until it is answered. */
  async waitFor<Answer>(answer: Promise<Answer>, what: string): Promise<Answer> {
    try {
      return await inTime(answer, what);
    } catch (error) {
      if (isTimeout(error)) this.track(answer);
      throw error;
    }
  }

  /** For a command that no later call has to wait for, however long it takes. */
  sendUnwatched<Name extends keyof Commands>(
    name: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>> {
    return this.request(name, args);
  }

  /** Runs the work once the outstanding commands are answered, and counts it among them. */
  afterOutstanding(work: () => Promise<unknown>): void {
    this.track(Promise.allSettled(this.outstanding).then(work));
  }

  unsettled(): Promise<unknown> | undefined {
    return this.outstanding.size > 0 ? Promise.allSettled(this.outstanding) : undefined;
  }

  private track(work: Promise<unknown>): void {
    const forget = (): boolean => this.outstanding.delete(work);
    this.outstanding.add(work);
    work.then(forget, forget);
  }

  private request<Answer>(name: string, args: unknown[]): Promise<Answer> {
    const [target = '', message = ''] = name.split('/');
    return this.editor.request(target, message, args) as Promise<Answer>;
  }
}
