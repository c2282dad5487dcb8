import { isAnimated, isControl, isForPlayers } from '../layout/roles';
import { OVERFLOW, textOf } from '../layout/text';
import type { UiNode } from '../layout/ui-node';
import { areaOf, intersection } from '../space/bounds';
import { type LayoutInput, type NodeProblem, problemAt } from './rule';

/** What is in view is reported when less than this share of it is clear of the notches. */
const ENOUGH_IN_SAFE_AREA = 0.9;
/** A control that spans this much of the screen is a backdrop. */
const BACKDROP_SHARE = 0.9;

/** Controls and texts under a notch or a home bar. */
export function unsafeUi({ layout, screenNodes }: LayoutInput): NodeProblem<'unsafe_area'>[] {
  const { safe, screen, wrappedRoot } = layout;
  // Whoever instantiates a prefab places it, unless a Widget does.
  if (!safe || (wrappedRoot && !wrappedRoot.component('cc.Widget'))) return [];
  const reported = new Set<UiNode>();
  for (const { node, unmasked, camera } of screenNodes) {
    const matters =
      isControl(node) || (textOf(node)?.number('_overflow') === OVERFLOW.none && isForPlayers(node));
    if (!matters || camera?.flat === false || isAnimated(node)) continue;
    if (node.closest((step) => step.component('cc.ScrollView'))) continue;
    // A caption goes with its control.
    if (!isControl(node) && node.closest(isControl)) continue;
    const seen = intersection(unmasked, [0, 0, ...screen]);
    if (seen[2] >= BACKDROP_SHARE * screen[0] || seen[3] >= BACKDROP_SHARE * screen[1]) continue;
    if (areaOf(intersection(seen, safe)) < ENOUGH_IN_SAFE_AREA * areaOf(seen)) reported.add(node);
  }
  const message = 'It reaches outside the safe area. Put it under a node that has a SafeArea.';
  return [...reported].map((node) => problemAt(node, 'unsafe_area', message));
}
