import { posix } from 'node:path';
import { isTypeScript } from '../kinds/registry';
import { memoized } from '../maps';
import type { Problem } from '../problem';
import type { NameUse } from '../scripts/names';
import { oncePerCheck, type ScriptInput } from './rule';

const AS = { base: 'as a base class', decorator: 'in a decorator', read: 'as it loads', kept: 'as it loads' };

const graphOf = oncePerCheck(({ project: { scripts } }) => {
  const importsOf = memoized((url: string): string[] =>
    isTypeScript(url)
      ? (scripts.code(url)?.imports ?? []).flatMap(({ specifier }) => scripts.resolve(specifier, url) ?? [])
      : [],
  );
  const reachedFrom = memoized((start: string): Set<string> => {
    const reached = new Set(importsOf(start));
    for (const url of reached) for (const next of importsOf(url)) reached.add(next);
    return reached;
  });
  let order: Map<string, number> | undefined;
  /** Scripts load by url, each after its imports. One that is still waiting for its own is passed over. */
  const turnOf = (script: string): number => {
    if (!order) {
      const [turns, entered] = [new Map<string, number>(), new Set<string>()];
      const load = (url: string): void => {
        if (entered.has(url)) return;
        entered.add(url);
        importsOf(url).forEach(load);
        turns.set(url, turns.size);
      };
      scripts.urls().forEach(load);
      order = turns;
    }
    return order.get(script) ?? 0;
  };
  return { reachedFrom, turnOf };
});

/** Scripts that import each other, where one needs the other's value before that has run. */
export function importCycles(input: ScriptInput): Problem<'script_error'>[] {
  const { project, url, code } = input;
  const { reachedFrom, turnOf } = graphOf(input);
  return code.imports.flatMap(({ specifier, values }) => {
    const early = values.filter(({ atLoad }) => atLoad);
    const target = early.length > 0 ? project.scripts.resolve(specifier, url) : undefined;
    if (target === undefined || !reachedFrom(target).has(url) || turnOf(target) < turnOf(url)) return [];
    const needsBack = project.scripts
      .code(target)
      ?.imports.some(
        (other) =>
          other.values.some(({ atLoad }) => atLoad) &&
          project.scripts.resolve(other.specifier, target) === url,
      );
    // A function is there before its script has run.
    const isValue = ({ name }: { name?: string }): boolean =>
      name !== undefined && !project.scripts.text(target)?.includes(`function ${name}`);
    return early.filter(isValue).map(({ name, line, atLoad }) => ({
      kind: 'script_error' as const,
      line,
      warning: isFatal(atLoad, needsBack) ? undefined : true,
      message: `It uses ${name} ${AS[atLoad ?? 'kept']}, but ${posix.basename(target)} imports it back, so ${name} is still undefined.`,
      cure:
        atLoad === 'decorator'
          ? 'In one of them, type the property as Node or Component and use "import type".'
          : 'Break the circle of imports, with "import type" or a third script.',
    }));
  });
}

/** A lone decorator only loses its type, and another order of loading would spare it. */
function isFatal(use: NameUse['atLoad'], isMutual: boolean | undefined): boolean {
  return use === 'base' || use === 'read' || isMutual === true;
}
