import { distance } from 'fastest-levenshtein';

/** The known name that a misspelt one most likely means. */
export function nearestName(wrong: string, known: Iterable<string>): string | undefined {
  const wanted = wrong.slice(0, 200).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(wanted.length / 2)) + 1;
  for (const name of known) {
    const candidate = name.toLowerCase();
    const contained = wanted.length > 2 && candidate.includes(wanted);
    const apart = Math.min(distance(wanted, candidate), contained ? 2.5 : Number.POSITIVE_INFINITY);
    if (apart < bestDistance) [best, bestDistance] = [name, apart];
  }
  return best;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(wrong: string, known: Iterable<string>): string {
  const name = nearestName(wrong, known);
  return name === undefined ? '' : ` Did you mean ${JSON.stringify(name)}?`;
}
