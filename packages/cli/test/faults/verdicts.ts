import { dirname } from 'node:path';
import { type Action, ERROR_CODES, LIMITS } from '@cocos-mcp/contract';
import { type Answer, answerOf } from '@test/agent';
import { callPrepared } from './examples';
import { differing, stampsOf } from './files';
import type { Rig } from './rig';

/** What is wrong with the reply to bad input, if anything: it has to be an answer or a proper refusal. */
export function flawOf({ text, body, isError }: Answer): string | undefined {
  if (text.length > LIMITS.replyCharacters) return 'the reply is too long';
  if (!isError) return undefined;
  if (body?.status) return `${body.status}: ${body.error?.message ?? body.manifest.notApplied[0]?.reason}`;
  const { code, message } = body?.error ?? {};
  return ERROR_CODES.includes(code) && !['INTERNAL', 'WORKER_LOST'].includes(code)
    ? undefined
    : `${code}: ${message}`;
}

/** The HTTP server refuses a `__proto__` key before any tool sees it, and the SDK an argument named `constructor`. */
function refusedByHttp(error: Error): Answer {
  if (!/forbidden prototype|not valid JSON|expected record, received object/.test(error.message)) throw error;
  return answerOf({ text: '{"error":{"code":"INVALID_ARGUMENT"}}', isError: true });
}

/** Keeps one example of each flaw, so that a run shows them all. */
export class Flaws {
  private readonly found = new Map<string, string>();

  note(flaw: string | undefined | false, ...context: unknown[]): void {
    if (!flaw) return;
    const kind = flaw.replace(/db:\S+|\d+/g, '').slice(0, 100);
    const brief = JSON.stringify(context, (_key, value) =>
      typeof value === 'string' && value.length > 200 ? `${value.slice(0, 200)}…` : value,
    );
    if (!this.found.has(kind)) this.found.set(kind, `${flaw.slice(0, 200)} <- ${brief.slice(0, 700)}`);
  }

  /** Sends a request, and notes a bad reply, or a file in or beside the project that changed with no write applied. */
  async probe(rig: Rig, action: Action, input: Record<string, unknown>, ...context: unknown[]) {
    const before = stampsOf(dirname(rig.root));
    const answer = await callPrepared(rig.agent, action, input).catch(refusedByHttp);
    this.note(flawOf(answer), action.name, ...context, input);
    // Endless recursion is answered as a limit too, which is right only for data that does nest that deeply.
    const endless = answer.text.includes('call stack') && !context.join().includes('[[[[');
    this.note(endless && 'endless recursion', action.name, ...context, input);
    const changed = differing(before, stampsOf(dirname(rig.root)));
    const allowed = answer.body?.status === 'applied' ? /^game\/(assets|settings\/v2)\// : /^$/;
    const stray = changed.find((name) => !allowed.test(name));
    this.note(stray && `changed ${stray}`, action.name, ...context, input);
    return { answer, changed };
  }

  list(): string[] {
    return [...this.found.values()];
  }
}
