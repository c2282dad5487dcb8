import { attempt, ModelError } from '../errors';
import type { Asset } from '../kinds/kind';
import { append, memoized } from '../maps';
import type { Literals, ScriptString } from '../scripts/literals';
import type { ScriptSources } from '../scripts/sources';
import type { Passed } from '../scripts/value-flow';
import { namesOf } from './load-names';
import type { ProjectParts } from './reference-graph';

/** A string in a script by which the game may load an asset while it runs. */
export interface ScriptLoad extends ScriptString {
  script: string;
  asset: Asset;
  /** The calls that get it through its `holder`. */
  uses: Passed[];
}

type Spelt = Omit<ScriptLoad, 'asset' | 'uses'>;

/** A script that cannot be read is one of the reference graph's blind spots. */
function literalsOf(scripts: ScriptSources, url: string): Pick<Literals, 'strings' | 'passedNames'> {
  const literals = attempt(() => scripts.literals(url));
  return literals instanceof ModelError ? { strings: [], passedNames: [] } : literals;
}

function stringsByText({ scripts }: ProjectParts, among?: Spelt[]): Map<string, Spelt[]> {
  const byText = new Map<string, Spelt[]>();
  const all =
    among ??
    scripts
      .urls()
      .flatMap((script) => literalsOf(scripts, script).strings.map((each) => ({ ...each, script })));
  for (const string of all) append(byText, string.text, string);
  return byText;
}

type Placed = Passed & { script: string };

/**
 * The calls that a string reaches from one holder to the next. By spelling alone: a member is any of that name, and a
 * variable is its script's or imported.
 */
function useFinder({ scripts }: ProjectParts): (string: Spelt) => Passed[] {
  const byName = new Map<string, Placed[]>();
  for (const script of scripts.urls())
    for (const { name, ...passed } of literalsOf(scripts, script).passedNames)
      append(byName, name, { ...passed, script });
  return memoized((string: Spelt) => {
    const uses: Passed[] = [];
    const reached = new Map<string, Placed>([['', string]]);
    for (const { holder = '', script: own, open, isTail } of reached.values()) {
      for (const next of byName.get(holder) ?? []) {
        const isMember = holder.startsWith('.');
        if (!isMember && next.script !== own && scripts.sourcesOf(next.script, holder).length === 0) continue;
        const step = { ...next, open: open || next.open, isTail: isTail || next.isTail };
        if (step.callee) uses.push(step);
        else
          reached.set(
            [step.holder, step.holder?.startsWith('.') || step.script, step.open, step.isTail].join(),
            step,
          );
      }
    }
    return uses;
  });
}

/** The strings that name one of these assets: a bundle path or its start, a scene's name, a class's name. */
export function scriptLoads(project: ProjectParts, assets: readonly Asset[], among?: Spelt[]): ScriptLoad[] {
  const loads: ScriptLoad[] = [];
  let strings: ReturnType<typeof stringsByText> | undefined;
  let usesOf: ReturnType<typeof useFinder> | undefined;
  for (const asset of assets) {
    const found = new Set<Spelt>();
    for (const [text, counts] of namesOf(project, asset)) {
      strings ??= stringsByText(project, among);
      for (const string of strings.get(text) ?? []) {
        if (string.script === asset.url || found.has(string)) continue;
        if (string.holder) usesOf ??= useFinder(project);
        const uses = usesOf?.(string) ?? [];
        if (!counts(string) && !uses.some((use) => counts({ ...use, text }))) continue;
        found.add(string);
        loads.push({ ...string, asset, uses });
      }
    }
  }
  return loads;
}
