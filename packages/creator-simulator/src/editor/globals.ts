import Module from 'node:module';
import { join } from 'node:path';
import { request } from './bus';
import { electronStandIn } from './electron';
import { Logger } from './logger';
import type { Profile } from './profile';
import { Selection } from './selection';

export interface EditorIdentity {
  project: string;
  version: string;
  language: string;
}

type ModuleLoader = (name: string, ...rest: unknown[]) => unknown;

function provideModules(modules: Record<string, () => unknown>): void {
  const loader = Module as unknown as { _load: ModuleLoader };
  const load = loader._load;
  loader._load = (name, ...rest) => (Object.hasOwn(modules, name) ? modules[name]?.() : load(name, ...rest));
}

/** Sets up what an extension finds in Creator's main process: `Editor`, `electron` and the process's marks. */
export function installGlobals(identity: EditorIdentity, profile: Profile, engine: () => unknown): void {
  const { project, version, language } = identity;
  const electron = electronStandIn();
  provideModules({ electron: () => electron, cc: engine });
  Object.assign(process, { type: 'browser' });
  // The second mark keeps a live run from taking the simulator for Creator, however it was started.
  Object.assign(process.versions, { electron: '31.3.1', creatorSimulator: version });
  Reflect.deleteProperty(globalThis, 'WebSocket');

  const Editor = {
    App: { version },
    Project: { path: project, tmpDir: join(project, 'temp') },
    Message: { request },
    Panel: { open: async (): Promise<boolean> => true },
    I18n: { getLanguage: (): string => language },
    Logger,
    Profile: profile,
    Selection,
  };
  Object.assign(globalThis, { Editor });
}
