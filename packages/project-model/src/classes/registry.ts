import type { ProjectSettings } from '../project/settings';
import { engineClass, engineClasses, engineClassesNamed, engineEnum } from './engine';
import type { ClassInfo, ClassRegistry } from './types';

export class ProjectClasses implements ClassRegistry {
  constructor(private readonly settings: ProjectSettings) {}

  byId(id: string): ClassInfo | undefined {
    return engineClass(id);
  }

  find(name: string): ClassInfo[] {
    return engineClassesNamed(name);
  }

  isA(id: string, baseId: string): boolean {
    const wanted = engineClass(baseId)?.id ?? baseId;
    for (let current: string | undefined = id; current; ) {
      const info = this.byId(current);
      if ((info?.id ?? current) === wanted) return true;
      current = info?.extends;
    }
    return false;
  }

  enumOf(name: string): Record<string, number> | undefined {
    if (name === 'Layers.Enum') return this.settings.layers();
    if (name === 'PhysicsGroup') return this.settings.physicsGroups();
    if (name === 'SortingLayers') return this.settings.sortingLayers();
    return engineEnum(name);
  }

  components(): ClassInfo[] {
    return engineClasses().filter((info) => info.kind === 'component' && info.menu && !info.abstract);
  }
}
