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

/** The components that a physics module lacks. They load, and do nothing. */
const LACKS: Record<string, RegExp> = {
  'physics-builtin':
    /^cc\.((Cylinder|Cone|Mesh|Terrain|Simplex|Plane)Collider|\w+(Constraint|CharacterController))$/,
  'physics-cannon': /^cc\.(CapsuleCollider|ConfigurableConstraint|\w+CharacterController)$/,
  'physics-physx': /^cc\.SimplexCollider$/,
  'physics-2d-builtin': /^cc\.\w+Joint2D$/,
};

const lackOf = oncePerCheck((input) =>
  memoized((type: string): Found | undefined => {
    const info = engineClass(type);
    if (info?.kind !== 'component') return undefined;
    const [name, module] = [type.replace(/^cc\./, ''), ifOff(input, moduleOfClass(info.id))];
    if (module) return missing(module, name);
    const physics = Object.keys(LACKS).find(
      (each) => LACKS[each]?.test(info.id) && modulesOf(input)?.has(each),
    );
    if (!physics) return undefined;
    return {
      kind: 'missing_module',
      warning: true,
      message: `${physics} has no ${name}, so it does nothing.`,
      cure: `Use another component, or switch to ${physics.includes('2d') ? 'physics-2d-box2d' : 'physics-ammo'}.`,
    };
  }),
);

export function componentModules(document: DocumentInput): Found[] {
  const { byType, tree } = document;
  return [...byType].flatMap(([type, positions]) => {
    const problem = lackOf(document)(type);
    if (!problem) return [];
    const objects = positions.flatMap((element) => tree.builder.scope.objects[element] ?? []);
    return objects.map((object) => ({ ...problem, object }));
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
