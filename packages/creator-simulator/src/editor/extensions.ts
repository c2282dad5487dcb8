import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { isBag } from '../bag';
import { broadcasts, type Handlers, serveExtension } from './bus';

interface Manifest {
  name?: string;
  package_version?: number;
  type?: string;
  main?: string;
  contributions?: { messages?: Record<string, { methods?: string[] }>; scene?: { script?: string } };
}

interface ExtensionModule {
  load?(): unknown;
  unload?(): unknown;
  methods?: Record<string, ((...args: unknown[]) => unknown) | undefined>;
}

interface Extension {
  name: string;
  path: string;
  info: Manifest;
  enable: boolean;
  listeners: [string, (...args: unknown[]) => void][];
}

const extensions: Extension[] = [];

/** Goes through the require cache, which Creator never clears: a second `load` meets the same module. */
function requireFrom(extension: Extension, file: string | undefined): ExtensionModule {
  if (!file) return {};
  const exported: unknown = createRequire(join(extension.path, 'package.json'))(
    resolve(extension.path, file),
  );
  return isBag(exported) ? exported : {};
}

function checkManifest({ name, info }: Extension): void {
  if (info.package_version !== 2) throw new Error(`${name}: package_version must be 2`);
  if (info.name !== name || name !== name.toLowerCase())
    throw new Error(`${name}: name must be the folder's, in lower case`);
  if (info.main?.endsWith('.mjs') || (info.type === 'module' && !info.main?.endsWith('.cjs'))) {
    throw new Error(`${name}: require() of an ES module is not supported`);
  }
}

async function enable(extension: Extension): Promise<void> {
  if (extension.enable) return;
  checkManifest(extension);
  const main = requireFrom(extension, extension.info.main);
  const handlers: Handlers = {};
  for (const [message, { methods = [] }] of Object.entries(extension.info.contributions?.messages ?? {})) {
    // A name with a dot is a panel's method, and no panel is open.
    const handler = async (...args: unknown[]): Promise<unknown> => {
      const results = methods
        .filter((method) => !method.includes('.'))
        .map((method) => {
          const run = main.methods?.[method];
          if (!run) throw new Error(`Method does not exist: ${extension.name} - ${method}`);
          return run.apply(main.methods, args);
        });
      return (await Promise.all(results))[0];
    };
    handlers[message] = handler;
    extension.listeners.push([message, (...args) => void handler(...args).catch(console.error)]);
  }
  serveExtension(extension.name, handlers);
  for (const [message, listener] of extension.listeners) broadcasts.on(message, listener);
  extension.enable = true;
  await main.load?.();
}

async function disable(extension: Extension): Promise<void> {
  if (!extension.enable) return;
  extension.enable = false;
  for (const [message, listener] of extension.listeners.splice(0)) broadcasts.off(message, listener);
  serveExtension(extension.name, {});
  await requireFrom(extension, extension.info.main).unload?.();
}

export async function loadExtensions(project: string): Promise<void> {
  const folder = join(project, 'extensions');
  for (const path of existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []) {
    const manifest = join(path, 'package.json');
    if (!existsSync(manifest)) continue;
    const info = JSON.parse(readFileSync(manifest, 'utf8')) as Manifest;
    const extension: Extension = { name: basename(path), path, info, enable: false, listeners: [] };
    extensions.push(extension);
    await enable(extension).catch(console.error);
  }
}

export async function unloadExtensions(): Promise<void> {
  for (const extension of extensions) await disable(extension).catch(console.error);
}

/** Disables and enables each extension, or with `unload` false calls `load` a second time. */
export async function reloadExtensions(unload: boolean): Promise<void> {
  if (unload) await unloadExtensions();
  for (const extension of extensions) {
    await (unload ? enable(extension) : requireFrom(extension, extension.info.main).load?.());
  }
}

const startedScripts = new WeakSet<object>();

export async function runSceneScript(name: string, method: string, args: unknown[]): Promise<unknown> {
  const extension = extensions.find((one) => one.name === name && one.enable);
  const file = extension?.info.contributions?.scene?.script;
  if (!extension || !file) throw new Error(`Scenario scripts do not exist: ${name}`);
  const script = requireFrom(extension, file);
  if (!startedScripts.has(script)) await script.load?.();
  startedScripts.add(script);
  const run = script.methods?.[method];
  if (!run) throw new Error(`Method does not exist: ${name} - ${method}`);
  return run.apply(script.methods, args);
}
