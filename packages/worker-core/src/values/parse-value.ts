import { isRecord, LIMITS, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { ClassInfo, ValueType } from '@cocos-mcp/project-model/classes';
import { sameValue } from '@cocos-mcp/project-model/compare';
import { type Property, propertiesOfClass, propertiesOfValue } from '@cocos-mcp/project-model/components';
import {
  CLICK_EVENT,
  type Fields,
  inModeOnly,
  isFields,
  outsiderOf,
  rangeShapeOf,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { findProperty } from '../lookup/properties';
import { parseEventHandler } from './event-handler';
import { parseAsset, parseComponent, parseNode, type ReferenceScope } from './parse-references';
import {
  parseBitmask,
  parseBoolean,
  parseColor,
  parseEnum,
  parseNumber,
  parseString,
  parseVector,
  unquoted,
  wrongValue,
} from './parse-scalars';
import { parseSpline, rangeMembers } from './particle-values';
import { requirePlain, typeOfInput, typeOfStored } from './untyped';
import { VECTOR_MEMBERS } from './value-types';

const ANY: ValueType = { type: 'any' };

/** Turns `{"a.b": 1}` into the property `a` with the value `{b: 1}`. */
export function splitDotted(key: string, input: unknown): [string, unknown] {
  const dot = key.indexOf('.');
  return dot < 0 ? [key, input] : [key.slice(0, dot), { [key.slice(dot + 1)]: input }];
}

/** Checks a value, as people write it, against its property, and gives it the form that documents hold. */
export class ValueParser {
  private readonly project: Project;
  private depth = 0;

  constructor(private readonly scope: ReferenceScope) {
    this.project = scope.project;
  }

  property(
    input: unknown,
    property: Pick<Property, 'type' | 'min' | 'max'>,
    current: Value,
    label: string,
  ): Value {
    const value = this.value(input, property.type, current, label);
    const { min = -Infinity, max = Infinity } = property;
    if (typeof value === 'number' && value !== current && (value < min || value > max)) {
      const range = [min > -Infinity && `at least ${min}`, max < Infinity && `at most ${max}`].filter(
        Boolean,
      );
      throw wrongValue(label, `a number of ${range.join(' and ')}`, input);
    }
    return value;
  }

  private value(input: unknown, type: ValueType, current: Value, label: string): Value {
    if (++this.depth > LIMITS.specDepth) {
      throw new Refusal('LIMIT_EXCEEDED', `A value is nested past the limit of ${LIMITS.specDepth} levels.`);
    }
    const value = type.array
      ? this.list(input, { ...type, array: false }, current, label)
      : this.single(input, type, current, label);
    this.depth--;
    // Keeping the stored value keeps its spelling in the file.
    return current !== undefined && sameValue(value, current) && value !== null ? current : value;
  }

  /** A list replaces the whole; an object with indexes for keys changes single items. */
  private list(input: unknown, type: ValueType, current: Value, label: string): Value[] {
    const given = unquoted(input);
    const earlier = Array.isArray(current) ? current : [];
    if (Array.isArray(given)) {
      return given.map((item, index) => {
        const model = earlier[index] ?? (type.type === 'any' ? earlier[0] : undefined);
        return this.value(item, type, this.blank(model, item), `${label}.${index}`);
      });
    }
    const entries = isRecord(given) ? Object.entries(given).map(([key, item]) => splitDotted(key, item)) : [];
    if (entries.length === 0 || entries.some(([key]) => !/^\d+$/.test(key)))
      throw wrongValue(label, 'a list', input);
    const items = [...earlier];
    for (const [key, item] of entries) {
      if (Number(key) > items.length) throw wrongValue(label, `an index up to ${items.length}`, Number(key));
      items[Number(key)] = this.value(item, type, items[Number(key)], `${label}.${key}`);
    }
    return items;
  }

  /** An item of a list is written whole: what it leaves out goes back to the default. */
  private blank(item: Value, input: unknown): Value {
    if (!isFields(item) || !isRecord(input) || rangeShapeOf(item)) return item;
    const kind = this.project.classes.byId(String(item.__type__))?.kind;
    if (kind !== 'object' && item.__type__ !== 'cc.RealKeyframeValue') return item;
    if (item.__type__ === CLICK_EVENT) return { ...item, customEventData: '' };
    const result = { ...item };
    for (const { name, shown, initial, read, set } of propertiesOfValue(this.project.classes, item).all) {
      if (!shown || initial === undefined || sameValue(read(item), initial)) continue;
      if (!Object.hasOwn(input, name)) Object.assign(result, set(result, initial));
    }
    return result;
  }

  private single(input: unknown, type: ValueType, current: Value, label: string): Value {
    if (outsiderOf(current)) {
      const same = isRecord(input) && input.outsideTree === (current as Fields).outsideTree;
      return same ? current : this.single(input, type, null, label);
    }
    if (isRecord(input) && 'outsideTree' in input)
      throw wrongValue(label, 'a node that is in the tree', input);
    const members = type.enum === undefined ? undefined : this.project.classes.enumOf(type.enum);
    switch (type.type) {
      case 'boolean':
        return parseBoolean(input, label);
      case 'string':
        return parseString(input, label);
      case 'number':
      case 'integer':
        return parseNumber(input, label);
      case 'enum':
        return members ? parseEnum(input, members, current, label) : parseNumber(input, label);
      case 'bitmask':
        return parseBitmask(input, members ?? {}, label);
      case 'cc.Color':
        return parseColor(input, current, label);
      case 'any':
        return this.untyped(input, current, label);
      default:
        return this.classed(input, type.type, current, label);
    }
  }

  private classed(input: unknown, type: string, current: Value, label: string): Value {
    const vector = VECTOR_MEMBERS.get(type);
    if (vector) return parseVector(input, type, vector, current, label);
    if (input === null || input === 'null') return null;
    const info = this.project.classes.byId(type);
    if (!info && isFields(current) && !current.__uuid__) return this.merged(input, current, label);
    if (!info) return this.untyped(input, current, label);
    if (info.kind === 'node') return parseNode(this.scope, input, label);
    if (info.kind === 'component') return parseComponent(this.scope, input, info, label);
    if (info.kind === 'asset') return parseAsset(this.project, input, info, current, label);
    if (info.id === CLICK_EVENT) return parseEventHandler(this.scope, input, current, label);
    return this.nested(unquoted(input), info, current, label);
  }

  private nested(input: unknown, declared: ClassInfo, current: Value, label: string): Value {
    const { classes } = this.project;
    if (declared.id === 'cc.RealCurve' && Array.isArray(input)) return parseSpline(input, label);
    const named = isRecord(input) && typeof input.__type__ === 'string' ? input.__type__ : undefined;
    const info = named === undefined ? declared : classes.byId(named);
    if (!info || !classes.isA(info.id, declared.id)) throw wrongValue(label, `a ${declared.name}`, named);
    const keep = isFields(current) && (named === undefined || current.__type__ === named);
    const base = keep ? current : { __type__: info.id, ...propertiesOfClass(classes, info).defaults };
    const shape = rangeShapeOf(base);
    if (!shape) return this.merged(input, base, label);
    const merged = this.merged(rangeMembers(input, base, shape), inModeOnly(base), label);
    const range = inModeOnly(merged);
    const unused = Object.keys(merged).filter((key) => !(key in range) && !(key in inModeOnly(base)));
    if (unused.length > 0) throw wrongValue(label, 'only the members that its mode uses', unused);
    return sameValue(range, inModeOnly(base)) ? base : range;
  }

  private merged(input: unknown, base: Fields, label: string): Fields {
    const given = unquoted(input);
    const properties = propertiesOfValue(this.project.classes, base);
    if (!isRecord(given)) {
      const names = properties.all.filter(({ shown }) => shown).map(({ name }) => name);
      throw wrongValue(label, `an object with ${names.join(', ')}`, input);
    }
    const result = { ...base };
    const isLate = ([name]: [string, unknown]): number => Number(properties.find(name)?.late ?? false);
    const entries = Object.entries(given).map(([key, item]) => splitDotted(key, item));
    for (const [name, part] of entries.sort((a, b) => isLate(a) - isLate(b))) {
      if (name === '__type__') continue;
      // An earlier member may have switched HDR on or off.
      const property = findProperty(propertiesOfValue(this.project.classes, result), name);
      const current = property.read(result);
      const value = this.property(part, property, current, `${label}.${name}`);
      if (!sameValue(value, current)) Object.assign(result, property.set(result, value));
    }
    return result;
  }

  /** With no declared type, the input may say what it is; otherwise the stored value shows what is meant. */
  private untyped(input: unknown, current: Value, label: string): Value {
    if (input === null) return null;
    const stored = typeOfStored(this.project, current);
    const stated = isFields(current) && !current.__uuid__ ? undefined : typeOfInput(input);
    if (stated)
      return this.classed(input, stated === 'cc.Asset' ? (stored?.type ?? stated) : stated, current, label);
    const named = isRecord(input) && typeof input.__type__ === 'string' ? input.__type__ : undefined;
    const known = named !== undefined && named !== stored?.type && this.project.classes.byId(named);
    if (known) return this.single(input, { type: known.id }, undefined, label);
    if (stored && (named ?? stored.type) === stored.type) return this.value(input, stored, current, label);
    if (Array.isArray(input)) return this.list(input, ANY, undefined, label);
    requirePlain(input, current, label);
    if (!isRecord(input)) return input as Value;
    return Object.fromEntries(
      Object.entries(input).map(([key, item]) => [key, this.value(item, ANY, undefined, `${label}.${key}`)]),
    );
  }
}
