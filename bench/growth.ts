import { makeHome, type TestHome } from '../test-support/home';
import { serve } from '../test-support/serve';
import { residentMegabytes } from './memory';
import type { Row } from './row';
import { type Call, restorerOf, type Timing, timeCall } from './timing';

interface Work {
  root: string;
  calls: Call[];
}

type Cost = Timing & { megabytes: number };

/** Each call has a new process, so that it neither finds another's caches nor pays for them. */
function costsIn(home: TestHome, root: string): (call: Call) => Promise<Cost> {
  const restore = restorerOf(root);
  return async (call) => {
    const served = await serve(root, { home });
    try {
      const timing = await timeCall(served, call, served.call, restore);
      return { ...timing, megabytes: residentMegabytes(served.process.pid) };
    } finally {
      await served.close();
    }
  };
}

function rowOf(name: string, usual: Cost, tenfold: Cost): Row {
  const ratioOf = (key: keyof Cost): number => tenfold[key] / usual[key];
  const shown = (key: keyof Cost, unit: string): string =>
    `${Math.round(usual[key])} to ${Math.round(tenfold[key])} ${unit} (${ratioOf(key).toFixed(1)})`;
  return {
    name: `Ten times: ${name}`,
    value: Math.max(ratioOf('usual'), ratioOf('first'), ratioOf('megabytes')),
    target: 12,
    unit: '×',
    detail: `${shown('usual', 'ms')}; first ${shown('first', 'ms')}; ${shown('megabytes', 'MB')}`,
  };
}

/** For each call, the worst of three ratios: of its time, of its first request's time, and of the Worker's memory. */
export async function growthRows(usual: Work, tenfold: Work, env?: Record<string, string>): Promise<Row[]> {
  const home = await makeHome(env);
  try {
    const [inUsual, inTenfold] = [costsIn(home, usual.root), costsIn(home, tenfold.root)];
    const rows: Row[] = [];
    for (const [index, call] of usual.calls.entries())
      rows.push(rowOf(call.name, await inUsual(call), await inTenfold(tenfold.calls[index] as Call)));
    return rows;
  } finally {
    await home.killManager();
  }
}
