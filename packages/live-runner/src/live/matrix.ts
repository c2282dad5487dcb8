import type { LiveCase } from '../cases/case';

interface Matrix {
  lines: string[];
  /** Actions that no Direct run checks. */
  holes: string[];
}

export function buildMatrix(actions: string[], cases: LiveCase[]): Matrix {
  const width = Math.max(...actions.map((action) => action.length));
  const casesOf = (action: string): LiveCase[] =>
    cases.filter((one) => one.actions.some((name) => name === action));
  const holes = actions.filter((action) => casesOf(action).every((one) => one.kind === 'pair'));
  const lines = actions.map((action) => {
    const ids = casesOf(action).map((one) => one.id);
    return `${action.padEnd(width)}  ${[...(holes.includes(action) ? ['MISSING'] : []), ...ids].join(' ')}`;
  });
  return { lines, holes };
}
