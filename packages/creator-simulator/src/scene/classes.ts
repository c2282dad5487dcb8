import {
  type ClassInfo,
  type ClassRegistry,
  engineClass,
  engineClasses,
  engineEnum,
  type FieldInfo,
  type PropertyInfo,
} from '@cocos-mcp/project-model/classes';
import { copyData, type LiveObject } from './objects';

export type Member = FieldInfo & PropertyInfo;

/** The classes that the scene process has registered. A script's arrive only when it has been compiled. */
class Classes {
  private scripts = new Map<string, ClassInfo>();
  private registry: ClassRegistry | undefined;

  /** Takes the script components of a project, and the data classes that their fields use. */
  register(registry: ClassRegistry, isImported: (uuid: string) => boolean): void {
    const scripts = new Map<string, ClassInfo>();
    const add = (info: ClassInfo | undefined): void => {
      if (!info?.script || scripts.has(info.id) || !isImported(info.script.uuid)) return;
      scripts.set(info.id, info);
      const members = [...Object.values(info.fields), ...Object.values(info.props)];
      for (const id of [info.extends ?? '', ...members.map((member) => member.type)]) add(registry.byId(id));
    };
    registry.components().forEach(add);
    this.scripts = scripts;
    this.registry = registry;
  }

  all(): ClassInfo[] {
    return [...engineClasses(), ...this.scripts.values()];
  }

  get(id: string): ClassInfo | undefined {
    return engineClass(id) ?? this.scripts.get(id);
  }

  /** By registered name or class id. `Sprite` is not a registered name. */
  named(name: string): ClassInfo | undefined {
    return this.get(name) ?? [...this.scripts.values()].find((info) => info.name === name);
  }

  /** A class's id, then those of its bases. */
  lineage(id: string): string[] {
    const info = this.get(id);
    return [info?.id ?? id, ...(info?.extends ? this.lineage(info.extends) : [])];
  }

  isA(id: string, base: string): boolean {
    return this.lineage(id).includes(base);
  }

  baseNames(id: string): string[] {
    if (this.get(id)?.kind === 'value') return ['cc.ValueType'];
    return this.lineage(id)
      .slice(1)
      .map((base) => this.get(base)?.name ?? base);
  }

  enumList(member: Member): { name: string; value: number }[] | undefined {
    const members = member.enum && (this.registry?.enumOf(member.enum) ?? engineEnum(member.enum));
    return members ? Object.entries(members).map(([name, value]) => ({ name, value })) : undefined;
  }

  create(id: string): LiveObject {
    const object: LiveObject = { __type__: id };
    for (const [key, field] of Object.entries(this.get(id)?.fields ?? {})) {
      if (field.default !== undefined) object[key] = copyData(field.default);
    }
    return object;
  }
}

export const classes = new Classes();
