import { join } from 'node:path';
import { engineEnum } from '../classes/engine';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import type { FileSource, Parser } from '../files/source';
import { utf8Text } from '../files/text';
import { isJsonObject, type Json, type JsonObject, jsonAt } from '../json';

export interface DesignResolution {
  width: number;
  height: number;
  fitWidth: boolean;
  fitHeight: boolean;
}

const DEFAULT_RESOLUTION: DesignResolution = { width: 1280, height: 720, fitWidth: true, fitHeight: false };

export function designResolutionOf(projectSettings: JsonObject): DesignResolution {
  const stored = jsonAt(projectSettings, 'general', 'designResolution');
  const resolution = { ...DEFAULT_RESOLUTION, ...(isJsonObject(stored) ? stored : {}) };
  const side = (name: 'width' | 'height'): number => Number(resolution[name]) || DEFAULT_RESOLUTION[name];
  return { ...resolution, width: side('width'), height: side('height') };
}

/** A project stores only the axes that differ. */
export function gravityOf(projectSettings: JsonObject): JsonObject {
  const stored = jsonAt(projectSettings, 'physics', 'gravity');
  return { x: 0, y: -10, z: 0, ...(isJsonObject(stored) && stored) };
}

export const SETTINGS_FOLDER = 'settings/v2/packages';

/** Before a package's name: the choices of this copy of the project, which Git usually ignores. */
export const LOCAL = 'local/';

/** By package, as Creator 3.8.8 saves them. A file holds only its version until something is changed. */
export const SETTINGS_VERSIONS: Record<string, string> = {
  builder: '1.3.9',
  device: '1.0.1',
  engine: '1.0.12',
  program: '1.0.4',
  project: '1.0.6',
  'local/builder': '1.3.9',
  'local/preview': '1.0.1',
};

/** Where Creator's Build panel and its preview each keep the first scene. */
export const START_SCENE_KEYS = {
  'local/builder': 'common.startScene',
  'local/preview': 'general.start_scene',
};

export function settingsFile(packageName: string): string {
  return packageName.startsWith(LOCAL)
    ? `profiles/v2/packages/${packageName.slice(LOCAL.length)}.json`
    : `${SETTINGS_FOLDER}/${packageName}.json`;
}

const SETTINGS: Parser<Json> = {
  budget: 16 * 1024 * 1024,
  parse: (file, name) => parseJsonText(utf8Text(file, name), name),
};

/** `settings/v2/packages`, where Creator stores only what differs from its defaults. */
export class ProjectSettings {
  constructor(private readonly files: FileSource) {}

  pathOf(packageName: string): string {
    return join(this.files.root, settingsFile(packageName));
  }

  /** One package's settings, such as `project` or `engine`. Empty when it has no file. */
  stored(packageName: string): JsonObject {
    const content = this.files.parsed(this.pathOf(packageName), SETTINGS, settingsFile(packageName));
    return isJsonObject(content) ? content : {};
  }

  designResolution(): DesignResolution {
    return designResolutionOf(this.stored('project'));
  }

  /** The uuid of the scene that a build starts with, where one was chosen. */
  startScene(): Json | undefined {
    return jsonAt(this.readable('local/builder'), 'common', 'startScene');
  }

  /** The options of each entry in Creator's Build panel, the oldest first. */
  buildEntries(): JsonObject[] {
    const tasks = jsonAt(this.readable('local/builder'), 'BuildTaskManager', 'taskMap') ?? {};
    return Object.values(tasks)
      .map((task) => jsonAt(task, 'options'))
      .filter(isJsonObject);
  }

  /** Masks by name, the engine's own included. */
  layers(): Record<string, number> {
    return { ...engineEnum('Layers.Enum'), ...Object.fromEntries(this.named(['layer'], 'value')) };
  }

  /** Masks by name, `DEFAULT` included. */
  physicsGroups(): Record<string, number> {
    const groups = this.named(['physics', 'collisionGroups'], 'index');
    return { DEFAULT: 1, ...Object.fromEntries(groups.map(([name, index]) => [name, 2 ** index])) };
  }

  /** Ids by name. */
  sortingLayers(): Record<string, number> {
    return { default: 0, ...Object.fromEntries(this.named(['sorting-layer', 'layers'], 'id')) };
  }

  /** Empty for a broken file too, so that scenes stay usable: the project's own names are then unknown. */
  readable(packageName: string): JsonObject {
    const stored = attempt(() => this.stored(packageName));
    return stored instanceof ModelError ? {} : stored;
  }

  private named(path: string[], numberKey: string): [string, number][] {
    const list = jsonAt(this.readable('project'), ...path);
    return (Array.isArray(list) ? list : []).flatMap((item): [string, number][] => {
      const [name, value] = [jsonAt(item, 'name'), jsonAt(item, numberKey)];
      return typeof name === 'string' && name !== '' && typeof value === 'number' ? [[name, value]] : [];
    });
  }
}
