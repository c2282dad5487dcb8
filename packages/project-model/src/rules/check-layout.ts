import type { UiLayout } from '../layout/lay-out';
import { type ScreenNode, screenNodesOf } from '../layout/screen-nodes';
import type { Project } from '../project/project';
import type { Pair } from '../space/bounds';
import { INPUT_RULES, type ProblemOf, runRules, VISIBILITY_RULES } from './registry';

type AtResolutions = ProblemOf<typeof VISIBILITY_RULES | typeof INPUT_RULES> & { resolutions: Pair[] };

/** What a player cannot see, in the order of the nodes. */
export function visibilityProblems(
  project: Project,
  layout: UiLayout,
  screenNodes: ScreenNode[] = screenNodesOf(layout),
): ProblemOf<typeof VISIBILITY_RULES>[] {
  const places = new Map(layout.nodes.map(({ source }, place) => [source, place]));
  return runRules(VISIBILITY_RULES, { project, layout, screenNodes }).sort(
    (a, b) => Number(places.get(a.object)) - Number(places.get(b.object)),
  );
}

/** Each problem of one document once, described as it first shows, with the resolutions that have it. */
export function layoutProblems(project: Project, layouts: UiLayout[]): AtResolutions[] {
  const merged = new Map<string, AtResolutions>();
  for (const layout of layouts) {
    const screenNodes = screenNodesOf(layout);
    for (const problem of [
      ...visibilityProblems(project, layout, screenNodes),
      ...runRules(INPUT_RULES, { project, layout, screenNodes }),
    ]) {
      const key = `${problem.kind} ${problem.object.id} ${problem.kind === 'not_rendered' ? problem.message : ''}`;
      const entry = merged.get(key) ?? { ...problem, resolutions: [] };
      entry.resolutions.push(layout.resolution);
      merged.set(key, entry);
    }
  }
  return [...merged.values()];
}
