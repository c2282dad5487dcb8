import { isRecord } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { ValueType } from '@cocos-mcp/project-model/classes';
import { sameValue } from '@cocos-mcp/project-model/compare';
import {
  behaviourOf,
  type Properties,
  propertiesOf,
  propertiesOfValue,
} from '@cocos-mcp/project-model/components';
import { isImage } from '@cocos-mcp/project-model/kinds';
import {
  CLICK_EVENT,
  type Fields,
  inModeOnly,
  isFields,
  rangeShapeOf,
  SceneComponent,
  type SceneNode,
  SceneObject,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { componentLabel, referenceTo, shortClassName } from '../lookup/names';
import { findProperty } from '../lookup/properties';
import { straightKeys } from './particle-values';
import { COLOR_MEMBERS, VECTOR_MEMBERS } from './value-types';

const ANY: ValueType = { type: 'any' };

/** Writes values as people do, and as `ValueParser` reads them back. */
export class ValuePrinter {
  constructor(
    private readonly project: Project,
    private readonly withDefaults: boolean = false,
    /** Values of no known type say what they are, so that they can be given where nothing is stored. */
    private readonly stating: boolean = false,
  ) {}

  /** The properties of a node or component. */
  object(object: SceneObject): Record<string, unknown> {
    const properties = propertiesOf(this.project.classes, object);
    const shown = this.members(properties, object.fields);
    const fitted =
      object instanceof SceneComponent && behaviourOf(object.type).fit?.(object.node, this.project);
    // A default that a new collider would not keep has to be stated, or the values would not make the same one.
    for (const [name, value] of Object.entries(typeof fitted === 'object' ? fitted : {})) {
      const property = findProperty(properties, name);
      const actual = property.read(object.fields);
      if (!sameValue(actual, value)) shown[name] ??= this.value(actual, property.type);
    }
    return shown;
  }

  value(value: Value, type: ValueType = ANY): unknown {
    if (value === undefined || value === null) return null;
    if (Array.isArray(value)) return value.map((item) => this.value(item, type));
    if (this.stating && type.type === 'any' && typeof value === 'object') return this.stated(value);
    if (value instanceof SceneObject) return this.reference(value, type);
    if (typeof value === 'number' && type.enum) return this.enumValue(value, type);
    return isFields(value) ? this.structured(value, type) : value;
  }

  /** An image's url stands for its sprite frame. */
  asset(uuid: string, type: ValueType = ANY): string {
    const asset = this.project.assets.byUuid(uuid);
    const isImageFrame =
      type.type === 'cc.SpriteFrame' && isImage(asset?.parent) && asset?.type === type.type;
    return (isImageFrame ? asset.parent?.url : asset?.url) ?? uuid;
  }

  /** `initial` is what a new holder has in this place, which may differ from a new object of the class. */
  private members(properties: Properties, fields: Fields, initial?: Fields): Record<string, unknown> {
    const shown: Record<string, unknown> = {};
    for (const property of properties.all) {
      if (property.implied ? property.implied(fields, false) : !property.shown) continue;
      const value = property.read(fields);
      const fallback = initial ? property.read(initial) : property.initial;
      const isDefault =
        property.type.type === 'any' && fallback === undefined
          ? value === undefined
          : !property.implied && sameValue(inModeOnly(value), inModeOnly(fallback));
      if (isDefault && !this.withDefaults) continue;
      const alike = isFields(value) && isFields(fallback) && value.__type__ === fallback.__type__;
      const text = alike ? this.structured(value, property.type, fallback) : this.value(value, property.type);
      if (!alike || !isRecord(text) || Object.keys(text).length > 0) shown[property.name] = text;
    }
    return shown;
  }

  private structured(value: Fields, type: ValueType, initial?: Fields): unknown {
    if (typeof value.__uuid__ === 'string') return this.asset(value.__uuid__, type);
    const members = VECTOR_MEMBERS.get(value.__type__);
    if (members) return members.map((member) => this.value(value[member] ?? 0));
    if (value.__type__ === 'cc.Color') return colorText(value);
    if (value.__type__ === CLICK_EVENT) return this.eventHandler(value);
    const properties = propertiesOfValue(this.project.classes, value);
    if (rangeShapeOf(value)) return this.range(properties, inModeOnly(value));
    const keys = value.__type__ === 'cc.RealCurve' && straightKeys(value);
    if (keys) return keys;
    const shown = this.members(properties, value, initial);
    const isSubclass = value.__type__ !== undefined && type.type !== 'any' && value.__type__ !== type.type;
    return isSubclass ? { __type__: this.value(value.__type__), ...shown } : shown;
  }

  /** With every member of its mode, so that it can be set back from any other. */
  private range(properties: Properties, range: Fields): unknown {
    const used = properties.all.filter(({ fields }) => fields.every((field) => field in range));
    const { mode, ...members } = Object.fromEntries(
      used.map((property) => [property.name, this.value(property.get(range), property.type)]),
    );
    const isPlain = mode === 'Color' || (mode === 'Constant' && members.multiplier === 1);
    return isPlain ? (members.color ?? members.constant) : { mode, ...members };
  }

  private stated(value: Fields | SceneObject): unknown {
    if (value instanceof SceneObject) {
      const reference = this.reference(value, ANY);
      return typeof reference === 'string' ? { node: reference } : reference;
    }
    if (typeof value.__uuid__ === 'string') return { asset: this.asset(value.__uuid__) };
    const shown = this.structured(value, ANY);
    return isRecord(shown) ? { __type__: value.__type__, ...shown } : value;
  }

  private eventHandler(event: Fields): unknown {
    const id = String(event._componentId ?? '');
    return {
      target: this.value(event.target),
      component: id ? shortClassName(this.project.classes, id) : this.value(event.component ?? ''),
      handler: this.value(event.handler ?? ''),
      ...((event.customEventData || this.withDefaults) && {
        customEventData: this.value(event.customEventData ?? ''),
      }),
    };
  }

  private reference(target: SceneObject, type: ValueType): unknown {
    if (target.removed) return null;
    if (!(target instanceof SceneComponent)) return referenceTo(target as SceneNode);
    const { classes } = this.project;
    const fitting = target.node.components.filter((other) => classes.isA(other.type, type.type));
    const node = referenceTo(target.node);
    return fitting.length === 1 && fitting[0] === target
      ? node
      : { node, component: componentLabel(classes, target) };
  }

  private enumValue(value: number, type: ValueType): unknown {
    const members = Object.entries(this.project.classes.enumOf(type.enum ?? '') ?? {});
    const exact = members.find(([, member]) => member === value)?.[0];
    if (exact !== undefined || type.type !== 'bitmask') return exact ?? value;
    const bits = members.filter(([, bit]) => bit !== 0 && (bit & (bit - 1)) === 0 && (value & bit) !== 0);
    return bits.reduce((sum, [, bit]) => sum + bit, 0) === value ? bits.map(([name]) => name) : value;
  }
}

function colorText(color: Fields): unknown {
  const channels = COLOR_MEMBERS.map((member) => Number(color[member] ?? (member === 'a' ? 255 : 0)));
  if (!channels.every((channel) => channel === (channel & 255))) return channels;
  const hex = channels.map((channel) => channel.toString(16).padStart(2, '0'));
  return `#${hex.slice(0, channels[3] === 255 ? 3 : 4).join('')}`;
}

/** What a node's entry says about the prefab that it is an instance of. */
export function instanceFields(project: Project, { instance }: SceneNode): Record<string, unknown> {
  if (!instance) return {};
  const prefab = new ValuePrinter(project).asset(instance.prefabUuid);
  return instance.content === 'expanded' ? { prefab } : { prefab, contentUnknown: true };
}
