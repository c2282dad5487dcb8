import type { Class } from '@babel/types';
import type { Json, JsonObject } from '../json';

export interface ValueType {
  /** `boolean`, `string`, `number`, `integer`, `enum`, `bitmask`, `any`, or a class id. */
  type: string;
  array?: boolean;
  /** For `enum` and `bitmask`: the name to give to `ClassRegistry.enumOf`. */
  enum?: string;
}

/** A key that files store. */
export interface FieldInfo extends ValueType {
  /** In saved form, with nested objects in place. Absent when the field starts undefined or is not known. */
  default?: Json;
  editorOnly?: boolean;
  /** Files hold the value under both keys, and the engine reads only this one. */
  formerlySerializedAs?: string;
}

/** A name that the Inspector shows. */
export interface PropertyInfo extends ValueType {
  /** The field that receives the value unchanged. */
  field?: string;
  /** The field that the getter returns, where the setter could not be observed. */
  reads?: string;
  writes?: string[];
  /** The boolean sets this bit of the one field in `writes`. */
  bit?: number;
  /** Observed pairs of an assigned value and the other fields that it changed. */
  samples?: [Json, JsonObject][];
  min?: number;
  max?: number;
  radian?: boolean;
  readonly?: boolean;
  hidden?: boolean;
}

export interface ClassInfo {
  /** The `__type__` in files: `cc.Label`, a script component's class id, or a data class's name. */
  id: string;
  /** `cc.Label`, or a script's class name. */
  name: string;
  kind: 'component' | 'node' | 'asset' | 'value' | 'object';
  extends?: string;
  abstract?: boolean;
  /** Saved in place, not as an element of its own. */
  inline?: boolean;
  customFormat?: boolean;
  variableFields?: boolean;
  menu?: string;
  requires?: string[];
  /** A node may hold only one component of this class, subclasses included. */
  disallowMultiple?: string;
  /** In saved order, inherited ones included. */
  fields: Record<string, FieldInfo>;
  props: Record<string, PropertyInfo>;
  script?: {
    uuid: string;
    url: string;
    /** Inherited ones included. */
    methods: string[];
    /** False when a base class could not be read, so that fields and methods may be missing. */
    complete: boolean;
  };
}

/** The engine's classes and a project's own. */
export interface ClassRegistry {
  /** By `__type__`, old aliases included. Engine classes are answered without touching the disk. */
  byId(id: string): ClassInfo | undefined;
  /** Every class that `Label`, `cc.Label`, `Skeleton`, a script's class name, id or url can mean. */
  find(name: string): ClassInfo[];
  /** The component and data classes that a script registers. */
  inScript(url: string): ClassInfo[];
  /** The names of those classes, which a script has before it has a meta. */
  namesIn(url: string): string[];
  /** What one class in a script's module registers. */
  declaredBy(url: string, node: Class): ClassInfo | undefined;
  /** The classes with `@ccclass` that are components. The engine registers only the first. */
  componentsDeclaredIn(url: string): Class[];
  /** The ids of a class and of its known bases, nearest first. */
  lineage(id: string): string[];
  isA(id: string, baseId: string): boolean;
  /** Members by name. Layers and physics groups include the project's own. */
  enumOf(name: string): Record<string, number> | undefined;
  /** The components that can be added to a node. */
  components(): ClassInfo[];
}
