const GOLDEN_RATIO = 0x9e3779b9;

/** MurmurHash3's finalizer: every bit of the input reaches every bit of the output. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

let state = scramble(1);

export function seedRandom(seed: number): void {
  state = scramble(seed);
}

export function seededRandom(): number {
  state = (state + GOLDEN_RATIO) | 0;
  return scramble(state) / 2 ** 32;
}
