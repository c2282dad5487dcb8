import { append } from '../../maps';
import { longestRisingRun } from '../rising-run';
import { CHOICES, type Choice, opposite, type Three } from './sides';

export function sameList<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** What a side added, and the fewest items whose moves explain its order. */
function placedBy(list: string[], places: Map<string, number>): Set<string> {
  const stayed = list.filter((key) => places.has(key));
  const inOrder = longestRisingRun(stayed.map((key) => places.get(key) as number));
  return new Set([
    ...list.filter((key) => !places.has(key)),
    ...stayed.filter((_, index) => !inOrder.has(index)),
  ]);
}

/**
 * Puts `members` in order. What one side added or moved follows the item that it follows there. `choose` is asked
 * when both sides put the same items in different places. Swapping the sides gives the same order.
 */
export function mergeOrder(
  lists: Three<readonly string[]>,
  members: readonly string[],
  choose: () => Choice = () => 'ours',
): readonly string[] {
  if (sameList(lists.ours, members) && sameList(lists.theirs, members)) return members;
  const wanted = new Set(members);
  const [ours, theirs] = CHOICES.map((side) => lists[side].filter((key) => wanted.has(key)));
  const own = { ours, theirs } as Record<Choice, string[]>;
  const has = { ours: new Set(ours), theirs: new Set(theirs) };
  const places = new Map(lists.base.map((key, index) => [key, index]));
  const placed = { ours: placedBy(own.ours, places), theirs: placedBy(own.theirs, places) };
  const isAlone = (side: Choice, key: string): boolean =>
    !has[opposite(side)].has(key) || (placed[side].has(key) && !placed[opposite(side)].has(key));
  const shared = (side: Choice): string[] =>
    own[side].filter((key) => !isAlone(side, key) && !isAlone(opposite(side), key));
  const frame = shared(sameList(shared('ours'), shared('theirs')) ? 'ours' : choose());
  const inFrame = new Set(frame);

  const runs = { ours: new Map<unknown, string[]>(), theirs: new Map<unknown, string[]>() };
  for (const side of CHOICES) {
    let anchor: string | undefined;
    for (const key of own[side]) {
      if (inFrame.has(key)) anchor = key;
      else if (isAlone(side, key)) append(runs[side], anchor, key);
    }
  }
  const after = (anchor: string | undefined): string[] => {
    const [first = [], second = []] = CHOICES.map((side) => runs[side].get(anchor));
    return String(first[0]) < String(second[0]) ? [...first, ...second] : [...second, ...first];
  };
  return [
    ...after(undefined),
    ...frame.flatMap((key) => [key, ...after(key)]),
    ...members.filter((key) => !has.ours.has(key) && !has.theirs.has(key)),
  ];
}
