import { attempt } from '../errors';
import { isTypeScript } from '../kinds/registry';
import type { UiLayout } from '../layout/lay-out';
import { type ScreenNode, screenNodesOf } from '../layout/screen-nodes';
import type { Project } from '../project/project';
import type { Pair } from '../space/bounds';
import { INPUT_RULES, type ProblemOf, runRules, USABILITY_RULES, VISIBILITY_RULES } from './registry';

type AtResolutions = ProblemOf<typeof VISIBILITY_RULES | typeof USABILITY_RULES | typeof INPUT_RULES> & {
  resolutions: Pair[];
};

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

/** What a player cannot see, press or read, whatever else lies on top of it. */
export function ownProblems(
  project: Project,
  layout: UiLayout,
  screenNodes: ScreenNode[] = screenNodesOf(layout),
): ProblemOf<typeof VISIBILITY_RULES | typeof USABILITY_RULES>[] {
  const hidden = visibilityProblems(project, layout, screenNodes);
  const unseen = new Set(hidden.filter(({ kind }) => kind !== 'not_rendered').map(({ object }) => object));
  const unusable = runRules(USABILITY_RULES, { project, layout, screenNodes });
  return [...hidden, ...unusable.filter(({ object }) => !unseen.has(object))];
}

const SETS_SCREEN = /\.(setDesignResolutionSize|setResolutionPolicy)\(/;

function scriptSetsScreen({ scripts }: Project): boolean {
  const setsIt = (url: string): boolean => SETS_SCREEN.test(String(attempt(() => scripts.text(url))));
  return scripts.urls().some((url) => isTypeScript(url) && setsIt(url));
}

/** Each problem of one document once, described as it first shows, with the resolutions that have it. */
export function layoutProblems(project: Project, layouts: UiLayout[]): AtResolutions[] {
  const merged = new Map<string, AtResolutions>();
  for (const layout of layouts) {
    const screenNodes = screenNodesOf(layout);
    for (const problem of [
      ...ownProblems(project, layout, screenNodes),
      ...runRules(INPUT_RULES, { project, layout, screenNodes }),
    ]) {
      const key = `${problem.kind} ${problem.object.id} ${problem.kind === 'not_rendered' ? problem.message : ''}`;
      const entry = merged.get(key) ?? { ...problem, resolutions: [] };
      entry.mayBeMeant &&= problem.mayBeMeant;
      entry.resolutions.push(layout.resolution);
      merged.set(key, entry);
    }
  }
  const isOfScreen = ({ kind }: AtResolutions): boolean => /^(off_screen|blocked|overlap)$/.test(kind);
  const problems = [...merged.values()];
  // A prefab that fills the screen may be made for another one than the settings give.
  const isInDoubt = layouts[0]?.wrappedRoot && problems.some(isOfScreen) && scriptSetsScreen(project);
  return isInDoubt
    ? problems.map((each) => (isOfScreen(each) ? { ...each, mayBeMeant: true } : each))
    : problems;
}
