// Runs a project's compiled scripts on the engine's SystemJS.
import type { PageModule, PageScripts, PageState } from '../../hosted-script';
import { record } from '../logs';

type Exports = Record<string, unknown>;
type Declare = (
  publish: (values: Exports) => void,
  context: { import(id: string): Promise<unknown> },
) => { execute?(): unknown };

export interface SystemJs {
  register(id: string, dependencies: string[], declare: Declare): void;
  import(id: string, parent?: string): Promise<Exports>;
}

interface ClassFrames {
  push(module: object, classId: string, name: string): void;
  pop(): void;
}

const modules = new Map<string, PageModule>();
/** A `sourceURL` holds no spaces. */
const byAddress = new Map<string, PageModule>();
const required = new Map<string, { exports: Exports }>();

/** A place in compiled code as a place in its script. Nothing for any other code. */
export function sourcePlace(address: string | null, line: number | null): string | undefined {
  const module = byAddress.get(address ?? '');
  return module && `${module.id}:${module.lines?.[Number(line) - 1] ?? line}`;
}

function mapStacks(): void {
  Error.prepareStackTrace = (error, frames) => {
    const lines = frames.map((frame) => {
      const place = sourcePlace(frame.getScriptNameOrSourceURL(), frame.getLineNumber());
      const name = frame.getFunctionName();
      return `    at ${place && name ? `${name} (${place})` : (place ?? frame)}`;
    });
    // The game's own frames come first, as only the top of a stack is shown.
    const own = lines.filter((line) => line.includes('db://'));
    return [String(error), ...own, ...lines.filter((line) => !own.includes(line))].join('\n');
  };
}

/** On one line with the code, so that its lines keep their numbers. */
function compile({ id, code }: PageModule, parameters: string): (...given: unknown[]) => void {
  // biome-ignore lint/security/noGlobalEval: these are the project's scripts, and only eval can give them their names
  return globalThis.eval(`(function(${parameters}){${code}\n})\n//# sourceURL=${encodeURI(id)}`);
}

function requireModule(id: string): Exports {
  const known = required.get(id);
  if (known) return known.exports;
  const [module, loaded] = [modules.get(id), { exports: {} }];
  if (!module?.commonJs) throw new Error(`Cannot require ${id}.`);
  required.set(id, loaded);
  const require = (specifier: string): Exports => requireModule(module.imports[specifier] ?? specifier);
  compile(module, 'module,exports,require').call(loaded.exports, loaded, loaded.exports, require);
  return loaded.exports;
}

function registerValues(system: SystemJs, id: string, values: () => Exports): void {
  system.register(id, [], (publish) => ({ execute: () => void publish(values()) }));
}

function registerModule(system: SystemJs, module: PageModule, frames: ClassFrames): void {
  const { id, imports, script } = module;
  const idOf = (specifier: string): string => imports[specifier] ?? specifier;
  const register = (specifiers: string[], declare: Declare): void =>
    system.register(id, specifiers.map(idOf), (publish, context) => {
      const { execute, ...rest } = declare(publish, {
        ...context,
        import: (specifier) => system.import(idOf(specifier)),
      });
      return {
        ...rest,
        execute() {
          // The engine gives this id to the component that the script declares meanwhile.
          if (script) frames.push({}, script.classId, script.name);
          try {
            return execute?.();
          } finally {
            if (script) frames.pop();
          }
        },
      };
    });
  compile(module, 'System')(Object.assign(Object.create(system), { register }));
}

/** A script that fails is reported, and the others still run. Answers with the names that the engine lacks. */
export async function runScripts(system: SystemJs, scripts: PageScripts): Promise<PageState['lacking']> {
  const engine = await system.import('cc');
  mapStacks();
  for (const error of scripts.errors) record('uncaught', [error]);
  for (const [id, values] of Object.entries(scripts.constants))
    registerValues(system, id, () => ({ ...values }));
  for (const module of scripts.modules) {
    modules.set(module.id, module);
    byAddress.set(encodeURI(module.id), module);
    if (!module.commonJs) registerModule(system, module, (engine.cclegacy as { _RF: ClassFrames })._RF);
    else
      registerValues(system, module.id, () => ({
        ...requireModule(module.id),
        default: requireModule(module.id),
      }));
  }
  const failures = new Set<unknown>();
  for (const { id, script } of scripts.modules)
    if (script) await system.import(id).catch((error) => failures.add(error));
  for (const error of failures) record('uncaught', [error]);
  return scripts.modules.flatMap(({ id, engineNames }) =>
    engineNames.filter((name) => !(name in engine)).map((name): [string, string] => [name, id]),
  );
}
