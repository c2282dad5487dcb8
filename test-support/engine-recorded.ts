// Tests that run on the engine's recorded answers, and on the real engine too where there is one.
import { hasEngine, type NodeEngine, startEngine, type Untyped } from './engine';
import { openSession } from './recording/session';
import { digestOf } from './recording/shown-files';

/** The record command picks its tests by this name. */
export const RECORDED = 'the recorded engine';

/** Call it in a test or in `beforeEach`: each test has a recording of its own. */
export async function startRecordedEngine(projectDir: string): Promise<NodeEngine> {
  let asked: Untyped;
  const { engine, show } = await openSession(async () => {
    const real = await startEngine(projectDir);
    return { ...real, ask: (_name: string, ...values: unknown[]) => asked(...values) };
  });
  const showing =
    (method: string) =>
    async (url: string, ...more: unknown[]): Promise<Untyped> => {
      show(url, digestOf(projectDir, url));
      return engine[method](url, ...more);
    };
  return {
    cc: engine.cc,
    window: engine.window,
    load: showing('load'),
    expand: showing('expand'),
    run: showing('run'),
    step: (frames) => engine.step(frames),
    resize: (width, height) => engine.resize(width, height),
    report: () => engine.report(),
    ask(question, ...values) {
      asked = question;
      return engine.ask(question.name, ...values);
    },
    close() {},
  };
}

interface Judge {
  startEngine(projectDir: string): Promise<NodeEngine>;
  isReal: boolean;
}

/** For `describe.each(engines('what'))('on %s', (_, { startEngine }) => …)`. */
export function engines(what: string): [string, Judge][] {
  const recorded: [string, Judge] = [RECORDED, { startEngine: startRecordedEngine, isReal: false }];
  return hasEngine(`${what}, but for what is recorded`)
    ? [recorded, ['the real engine', { startEngine, isReal: true }]]
    : [recorded];
}
