import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { basename, dirname, join } from 'node:path';
import { broadcast, broadcasts, request } from './bus';
import { raiseDialog } from './dialogs';
import { electronStandIn } from './electron';
import { Package } from './extensions';
import { Logger } from './logger';
import type { Profile } from './profile';
import { Selection } from './selection';

export interface EditorIdentity {
  project: string;
  version: string;
  language: string;
  skipLogin: boolean;
}

type Listener = (...args: unknown[]) => void;
type ModuleLoader = (name: string, ...rest: unknown[]) => unknown;

function provideModules(modules: Record<string, () => unknown>): void {
  const loader = Module as unknown as { _load: ModuleLoader };
  const load = loader._load;
  loader._load = (name, ...rest) => (Object.hasOwn(modules, name) ? modules[name]?.() : load(name, ...rest));
}

async function extensionDialog(
  message: string,
  options: { buttons?: string[] } = {},
): Promise<{ response: number }> {
  const buttons = options.buttons ?? ['OK'];
  return { response: buttons.indexOf(await raiseDialog('extension', message, buttons)) };
}

/** Sets up what an extension finds in Creator's main process: `Editor`, `electron` and the process's marks. */
export function installGlobals(
  identity: EditorIdentity,
  profile: Profile,
  engine: () => unknown,
  quit: () => void,
): void {
  const { project, version, language } = identity;
  const manifest = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8').trim()) as {
    name?: string;
    uuid?: string;
  };
  const name = manifest.name ?? basename(project);
  const tmpDir = join(project, 'temp');
  const openPanels = new Set<string>();
  const clipboard = new Map<string, string>();
  const electron = electronStandIn(name);
  provideModules({ electron: () => electron, cc: engine });
  Object.assign(process, { type: 'browser' });
  // The second mark keeps a live run from taking the simulator for Creator, however it was started.
  Object.assign(process.versions, { electron: '31.3.1', creatorSimulator: version });
  Reflect.deleteProperty(globalThis, 'WebSocket');

  const Editor = {
    App: {
      name: 'CocosCreator',
      version,
      path: dirname(process.argv[1] ?? project),
      home: join(tmpDir, 'home'),
      temp: tmpDir,
      args: { project, nologin: identity.skipLogin },
      quit,
    },
    Project: { path: project, name, uuid: manifest.uuid, tmpDir },
    Message: {
      request,
      send: (target: string, message: string, ...args: unknown[]): void =>
        void request(target, message, ...args).catch(console.error),
      broadcast,
      __protected__: {
        addBroadcastListener: (message: string, listener: Listener): void =>
          void broadcasts.on(message, listener),
        removeBroadcastListener: (message: string, listener: Listener): void =>
          void broadcasts.off(message, listener),
      },
    },
    Panel: {
      open: async (panel: string): Promise<boolean> => Boolean(openPanels.add(panel)),
      close: async (panel: string): Promise<boolean> => openPanels.delete(panel),
      has: async (panel: string): Promise<boolean> => openPanels.has(panel),
    },
    Dialog: { info: extensionDialog, warn: extensionDialog, error: extensionDialog },
    Clipboard: {
      write: (type: string, value: string): void => void clipboard.set(type, value),
      read: (type: string): string => clipboard.get(type) ?? '',
    },
    I18n: { getLanguage: (): string => language },
    Logger,
    Package,
    Profile: profile,
    Selection,
  };
  Object.assign(globalThis, { Editor });
}
