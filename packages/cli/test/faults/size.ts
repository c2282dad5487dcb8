/** `npm run test:soak` runs the full sizes. */
export const SOAK = process.env.npm_lifecycle_event === 'test:soak';
const SEED = Number(process.env.COCOS_MCP_SEED ?? 1);
export const PATIENCE = SOAK ? 3_600_000 : 300_000;

export function sized(short: number, full: number): number {
  return SOAK ? full : short;
}

/** The figures of a full run, for the limits page. */
export function tell(run: string, figures: object): void {
  if (SOAK) process.stdout.write(`${run} (seed ${SEED}): ${JSON.stringify(figures)}\n`);
}

export interface Dice {
  below(bound: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

/** Park and Miller's generator. */
export function dice(stream = 0): Dice {
  let state = ((SEED * 7919 + stream * 104_729) % 2_147_483_646) + 1;
  const below = (bound: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  return { below, pick: (items) => items[below(items.length)] };
}
