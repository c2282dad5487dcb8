import { type ProblemOf, runRules, SPACE_RULES } from './registry';
import type { SpaceInput } from './rule';

/** Problems with the same message are one, at the first node that has it. */
export function spaceProblems(input: SpaceInput): (ProblemOf<typeof SPACE_RULES> & { count: number })[] {
  const merged = new Map<string, ProblemOf<typeof SPACE_RULES> & { count: number }>();
  for (const problem of runRules(SPACE_RULES, input)) {
    const entry = merged.get(problem.message) ?? { ...problem, count: 0 };
    merged.set(problem.message, { ...entry, count: entry.count + 1 });
  }
  return [...merged.values()];
}
