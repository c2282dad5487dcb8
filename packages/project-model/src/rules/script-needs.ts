import type { ClassInfo } from '../classes/types';
import { isTypeScript } from '../kinds/registry';
import { memoized } from '../maps';
import type { ClassLookups, Lookup } from '../scripts/lookups';
import { oncePerCheck, type ProjectInput } from './rule';

/** Something that a component class looks for and cannot do without. */
export interface Need extends Lookup {
  /** The script that has the code, which may be a base class's. */
  url: string;
  /** It throws without it as soon as the component starts. */
  atStart: boolean;
  /** It tests for it, and goes on without it. */
  isOptional: boolean;
}

const LIFE_CYCLE = ['__preload', 'onLoad', 'onEnable', 'start', 'update', 'lateUpdate'];

function lookupsOf(
  { project }: ProjectInput,
  { script, kind }: ClassInfo,
): (ClassLookups & { url: string })[] {
  if (kind !== 'component' || !script || !isTypeScript(script.url)) return [];
  // A problem would quote the texts of a script behind a link.
  if (project.scripts.isLinked(script.url)) return [];
  const code = project.scripts.code(script.url);
  const [node] = code ? project.classes.componentsDeclaredIn(script.url) : [];
  const found = code && node && code.classes.get(Number(node.start));
  return found ? [{ ...found, url: script.url }] : [];
}

/** By class id, the surest first. */
export const needsOf = oncePerCheck((input) =>
  memoized((type: string): Need[] => {
    if (!input.scripts.classOf(type)?.script?.complete) return [];
    const lineage = input.project.classes.lineage(type).flatMap((id) => {
      const info = input.scripts.classOf(id);
      return info ? lookupsOf(input, info) : [];
    });
    const ownerOf = (method: string): ClassLookups | undefined =>
      lineage.find(({ calls }) => calls.has(method));
    const early = new Set(LIFE_CYCLE);
    for (const method of early)
      for (const called of ownerOf(method)?.calls.get(method) ?? []) early.add(called);
    const isAssigned = ({ steps: [first] }: Lookup): boolean =>
      first?.to === 'field' && lineage.some(({ assigned }) => assigned.has(first.name));
    const needs = lineage.flatMap((owner) =>
      owner.lookups.flatMap((lookup) => {
        const { needed, method, key } = lookup;
        const atStart = needed === 'always' && early.has(method) && ownerOf(method) === owner;
        const isOptional =
          !atStart && needed !== 'demanded' && lineage.some(({ optional }) => optional.has(key));
        return isAssigned(lookup) || (isOptional && needed)
          ? []
          : { ...lookup, url: owner.url, atStart, isOptional };
      }),
    );
    const rank = ({ atStart, needed }: Need): number => (atStart ? 0 : needed ? 1 : 2);
    const sorted = needs.sort((a, b) => rank(a) - rank(b));
    return sorted.filter((need, place) => sorted.findIndex(({ key }) => key === need.key) === place);
  }),
);
