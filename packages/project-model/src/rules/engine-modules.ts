import { engineClass } from '../classes/engine';
import { moduleOfClass, moduleOfExport } from '../classes/engine-exports';
import { attempt, ModelError } from '../errors';
import { memoized } from '../maps';
import type { Problem } from '../problem';
import { builtModules } from '../settings/modules';
import { type DocumentInput, oncePerCheck, type ProjectInput, type ScriptInput } from './rule';

// A build leaves out the modules that are switched off. Creator's editor has them all, so nothing shows there.

type Found = Problem<'missing_module'>;

/** Settings that cannot be read are a problem of their own. */
const modulesOf = oncePerCheck(({ project }) => {
  const stored = attempt(() => project.settings.stored('engine'));
  return stored instanceof ModelError ? undefined : builtModules(stored);
});

function ifOff(input: ProjectInput, module: string | undefined): string | undefined {
  return module && modulesOf(input)?.has(module) === false ? module : undefined;
}

function missing(module: string, user: string): Found {
  return {
    kind: 'missing_module',
    message: `${user} needs the engine module ${module}, which is switched off.`,
    cure: `Switch ${module} on in the project's settings.`,
    group: module,
  };
}

const lackOf = oncePerCheck((input) =>
  memoized((type: string) => {
    const info = engineClass(type);
    return info?.kind === 'component' ? ifOff(input, moduleOfClass(info.id)) : undefined;
  }),
);

export function componentModules(document: DocumentInput): Found[] {
  const { byType, tree } = document;
  return [...byType].flatMap(([type, positions]) => {
    const module = lackOf(document)(type);
    if (!module) return [];
    const objects = positions.flatMap((element) => tree.builder.scope.objects[element] ?? []);
    return objects.map((object) => ({ ...missing(module, type.replace(/^cc\./, '')), object }));
  });
}

/** Code that runs later may never run, as in a library. */
export function importedModules(script: ScriptInput): Found[] {
  const values = script.code.imports.flatMap(({ specifier, values }) => (specifier === 'cc' ? values : []));
  return values.flatMap(({ name = '', line, atLoad }) => {
    const module = ifOff(script, moduleOfExport(name));
    const warning = atLoad === 'base' || atLoad === 'read' ? undefined : true;
    const test = String.raw`\b${name}\s*[!=]==?\s*undefined|typeof ${name}\s*[!=]`;
    const isTested = module && new RegExp(test).test(script.project.scripts.text(script.url) ?? '');
    return module && !isTested ? { ...missing(module, name), line, warning } : [];
  });
}
