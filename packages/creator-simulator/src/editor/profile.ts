import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Bag, isBag, valueAt } from '../bag';
import { broadcast, type Handlers, withFault } from './bus';
import { isOn } from './switches';

const DEFAULTS: Bag = {
  project: {
    general: { designResolution: { width: 1280, height: 720, fitWidth: true, fitHeight: false } },
    layer: [],
  },
};

function merge(base: unknown, over: unknown): unknown {
  if (!isBag(base) || !isBag(over)) return over ?? base;
  return Object.fromEntries(
    Object.keys({ ...base, ...over }).map((key) => [key, merge(base[key], over[key])]),
  );
}

/** One folder of per-package files. A file is read once: an edit made behind the editor is lost at its next save. */
class Store {
  private readonly loaded = new Map<string, Bag>();

  constructor(private readonly folder: string) {}

  get(name: string, key: string = ''): unknown {
    return structuredClone(valueAt(merge(DEFAULTS[name], this.data(name)), key ? key.split('.') : []));
  }

  set(name: string, key: string, value: unknown): void {
    const path = key.split('.');
    let owner = this.data(name);
    for (const step of path.slice(0, -1)) {
      if (!isBag(owner[step])) owner[step] = {};
      owner = owner[step] as Bag;
    }
    owner[path.at(-1) ?? key] = structuredClone(value);
    const file = join(this.folder, `${name}.json`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${JSON.stringify(this.data(name), null, 2)}\n`);
  }

  private data(name: string): Bag {
    const file = join(this.folder, `${name}.json`);
    const data =
      this.loaded.get(name) ??
      (existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8').trim()) as Bag) : { __version__: '1.0.6' });
    this.loaded.set(name, data);
    return data;
  }
}

/** The project's and the local settings of `Editor.Profile`. */
export class Profile {
  readonly project: Store;
  private readonly local: Store;

  constructor(projectPath: string) {
    this.project = new Store(join(projectPath, 'settings', 'v2', 'packages'));
    this.local = new Store(join(projectPath, 'profiles', 'v2', 'packages'));
  }

  setConfig = async (name: string, key: string, value: unknown, type: string = 'local'): Promise<void> => {
    if (type === 'local') this.local.set(name, key, value);
  };

  getConfig = async (name: string, key?: string): Promise<unknown> => this.local.get(name, key);

  getProject = async (name: string, key?: string): Promise<unknown> => this.project.get(name, key);

  setProject = async (name: string, key: string, value: unknown): Promise<void> => {
    await withFault({ message: 'Profile.setProject', args: [name, key, value] }, () =>
      this.store(name, key, value),
    );
  };

  private store(name: string, key: string, value: unknown): void {
    this.project.set(name, key, value);
    if (key.startsWith('general') && !isOn('resolutionNeedsMessage'))
      broadcast('project:change-design-resolution');
    if (key.startsWith('layer')) broadcast('project:change-custom-layer');
  }

  projectMessages(): Handlers {
    return {
      'query-config': this.getProject,
      'change-design-resolution': () => broadcast('project:change-design-resolution'),
      'set-config': (name: string, key: string, value: unknown): boolean => {
        this.store(name, key, value);
        return true;
      },
    };
  }
}
