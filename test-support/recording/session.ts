// One test's dealings with the engine: recorded by `npm run engine:record`, and otherwise replayed.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import type { Untyped } from '../engine';
import { engineDir } from '../engine-build';
import { REPO } from '../projects';
import { rootProxy } from './proxies';
import { Recorder } from './recorder';
import { Replayer } from './replayer';
import type { Trace } from './trace';

const RECORDING = Boolean(process.env.COCOS_MCP_RECORD);

/** The traces of the present test file, by test. */
let present: { file: string; traces: Record<string, Trace> } | undefined;

export interface Session {
  /** Stands for what `start` gave. */
  engine: Untyped;
  /** Notes the digest of what the engine is about to load. */
  show(url: string, digest: string): void;
}

/** `start` runs only while recording. `leave` ends whatever of ours still uses the engine. */
export async function openSession(
  start: () => Promise<{ close(): void }>,
  leave?: () => Promise<void>,
): Promise<Session> {
  const { testPath = '', currentTestName: test = '' } = expect.getState();
  const [packageName] = relative(join(REPO, 'packages'), testPath).split(sep);
  const file = join(
    REPO,
    'test-support/recordings',
    `${packageName}.${basename(testPath, '.e2e.test.ts')}.json.br`,
  );
  const stored = (): string =>
    existsSync(file) ? brotliDecompressSync(readFileSync(file)).toString() : '{}';
  if (present?.file !== file) present = { file, traces: RECORDING ? {} : JSON.parse(stored()) };
  const all = present.traces;
  const shown: string[] = [];
  const show = (url: string, digest: string): void => void shown.push(`${url} ${digest}`);

  if (!RECORDING) {
    const trace = all[test];
    if (!trace) throw new Error(`"${test}" has no recording. Run npm run engine:record.`);
    const replayer = new Replayer(trace);
    onTestFinished(async () => {
      await leave?.();
      replayer.finish();
      const advice =
        'The engine has not seen the files that are now written. If that is meant, run npm run engine:record';
      expect(shown, advice).toEqual(trace.shown);
    });
    return { engine: rootProxy(replayer), show };
  }

  if (!engineDir) throw new Error('Recording needs COCOS_ENGINE.');
  const real = await start();
  const recorder = new Recorder(real);
  onTestFinished(async ({ task }) => {
    await leave?.();
    real.close();
    // A run that the engine does not agree with is no evidence.
    if (task.result?.state !== 'fail') all[test] = { ...recorder.trace, shown };
    const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
    writeFileSync(file, brotliCompressSync(JSON.stringify(all), { params }));
  });
  return { engine: rootProxy(recorder), show };
}
