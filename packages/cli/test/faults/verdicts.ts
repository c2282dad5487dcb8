import { ERROR_CODES, LIMITS } from '@cocos-mcp/contract';
import type { Answer } from '@test/agent';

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

  list(): string[] {
    return [...this.found.values()];
  }
}
