/** One measured figure. It holds when `value` is at most `target`; a row with no target is only reported. */
export interface Row {
  name: string;
  value: number;
  target?: number;
  unit: string;
  detail: string;
}

/** A suite of many like measurements takes only the `chosen` ones. */
export type Suite = (chosen: (measurement: { name: string }) => boolean) => Promise<Row[]>;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Our time against a baseline's from the same run. */
export function ratioRow(name: string, ours: number, baseline: number, target: number, against: string): Row {
  const shown = (milliseconds: number): string => `${Number(milliseconds.toPrecision(3))} ms`;
  return {
    name,
    value: ours / baseline,
    target,
    unit: '×',
    detail: `${shown(ours)}; ${against}: ${shown(baseline)}`,
  };
}
