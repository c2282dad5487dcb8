/** FNV-1a. */
export function hashText(text: string, seed: number = 0x811c9dc5): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** Combines two hashes, so that each bit of either reaches every bit of the result. */
export function mixHashes(a: number, b: number): number {
  let hash = (Math.imul(a, 0x9e3779b1) + b) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** Nine digits cost three tokens, and rarely collide even among 20,000 nodes. */
export function shortNumber(hash: number): number {
  return (mixHashes(hash, 0) >>> 0) % 1e9;
}

export function idOfNumber(letter: string, number: number): string {
  return `${letter}${String(number).padStart(9, '0')}`;
}

export function shortId(letter: string, key: string): string {
  return idOfNumber(letter, shortNumber(hashText(key)));
}
