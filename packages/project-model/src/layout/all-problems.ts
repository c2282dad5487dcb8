import type { Project } from '../project/project';
import type { Pair } from '../space/bounds';
import { inputProblems } from './input-problems';
import type { UiLayout } from './lay-out';
import type { LayoutProblem } from './problem';
import { screenNodesOf } from './screen-nodes';
import { visibilityProblems } from './visibility-problems';

/** Each problem of one document once, described as it first shows, with the resolutions that have it. */
export function layoutProblems(
  project: Project,
  layouts: UiLayout[],
): (LayoutProblem & { resolutions: Pair[] })[] {
  const merged = new Map<string, LayoutProblem & { resolutions: Pair[] }>();
  for (const layout of layouts) {
    const screenNodes = screenNodesOf(layout);
    for (const problem of [
      ...visibilityProblems(project, layout, screenNodes),
      ...inputProblems(screenNodes),
    ]) {
      const key = `${problem.kind} ${problem.node.source?.id} ${problem.kind === 'not_rendered' ? problem.message : ''}`;
      const entry = merged.get(key) ?? { ...problem, resolutions: [] };
      entry.resolutions.push(layout.resolution);
      merged.set(key, entry);
    }
  }
  return [...merged.values()];
}
