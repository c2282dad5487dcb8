import { basename, join, sep } from 'node:path';
import { engineEnum } from '../classes/engine';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject, jsonAt } from '../json';
import { type Epoch, FileCache } from './file-cache';
import { requireUtf8 } from './utf8';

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

/** `settings/v2/packages`, where Creator stores only what differs from its defaults. */
export class ProjectSettings {
  private readonly files: FileCache<Json>;
  private readonly folder: string;

  constructor(root: string, clock: Epoch) {
    const parse = (text: string, path: string): Json => {
      const name = `settings/v2/packages/${basename(path)}`;
      return parseJsonText(requireUtf8(text, path, name), name);
    };
    this.folder = join(root, 'settings', 'v2', 'packages', sep);
    this.files = new FileCache(clock, parse, 16 * 1024 * 1024);
  }

  pathOf(packageName: string): string {
    return `${this.folder}${packageName}.json`;
  }

  /** One package's settings, such as `project` or `engine`. Empty when it has no file. */
  stored(packageName: string): JsonObject {
    const content = this.files.get(this.pathOf(packageName));
    return isJsonObject(content) ? content : {};
  }

  designResolution(): DesignResolution {
    return designResolutionOf(this.stored('project'));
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

  /** Scenes stay usable while the settings file is broken: the project's own names are then unknown. */
  private readable(): JsonObject {
    try {
      return this.stored('project');
    } catch (error) {
      if (error instanceof ModelError) return {};
      throw error;
    }
  }

  private named(path: string[], numberKey: string): [string, number][] {
    const list = jsonAt(this.readable(), ...path);
    return (Array.isArray(list) ? list : []).flatMap((item): [string, number][] => {
      const [name, value] = [jsonAt(item, 'name'), jsonAt(item, numberKey)];
      return typeof name === 'string' && name !== '' && typeof value === 'number' ? [[name, value]] : [];
    });
  }
}
