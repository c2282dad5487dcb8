import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Protocol } from 'puppeteer-core';

const LOOK_MILLISECONDS = 500;
/** A game can evaluate new scripts without end. */
const MAX_SCRIPTS = 100_000;

/** The innermost place in the project's scripts, which the stopped page can still name, or else the innermost of all. */
async function placeOf(session: CDPSession, stack: [address: string, line: number][]): Promise<string> {
  const expression = `${JSON.stringify(stack)}.map((place) => cocosMcpHost.sourcePlace(...place)).find(Boolean)`;
  const { result } = await session.send('Runtime.evaluate', { expression });
  return result.value ?? stack[0]?.join(':');
}

/**
 * Resolves when the page has run one piece of script for too long, with where it is. Time in the browser's own code,
 * such as compiling shaders, does not count: the debugger cannot stop it there.
 */
export async function watchForSpin(session: CDPSession, ended: AbortSignal): Promise<string> {
  const patience = Number(process.env.COCOS_MCP_SPIN_MS ?? 15_000);
  const scripts = new Map<string, string>();
  session.on('Debugger.scriptParsed', ({ scriptId, url }) => {
    if (url && scripts.size < MAX_SCRIPTS) scripts.set(scriptId, url);
  });
  await session.send('Debugger.enable', { maxScriptsCacheSize: 0 });
  // Or a `debugger` statement would stop the game for good.
  await session.send('Debugger.setBreakpointsActive', { active: false });
  const wait = (milliseconds: number): Promise<'late'> =>
    sleep(milliseconds, 'late' as const, { signal: ended });
  for (; ; await wait(LOOK_MILLISECONDS)) {
    const answered = session.send('Runtime.evaluate', { expression: '0' }).catch(() => undefined);
    const timer = new AbortController();
    const late = sleep(patience, 'late', { signal: timer.signal }).catch(() => undefined);
    const outcome = await Promise.race([answered, late]).finally(() => timer.abort());
    if (outcome !== 'late') continue;
    const paused = new Promise<Protocol.Debugger.PausedEvent>((resolve) =>
      session.once('Debugger.paused', resolve),
    );
    session.send('Debugger.pause').catch(() => undefined);
    const stop = await Promise.race([paused, wait(LOOK_MILLISECONDS * 2)]);
    if (stop !== 'late')
      return placeOf(
        session,
        stop.callFrames.map(({ location }) => [
          scripts.get(location.scriptId) ?? '',
          location.lineNumber + 1,
        ]),
      );
    await paused;
    await session.send('Debugger.resume');
  }
}
