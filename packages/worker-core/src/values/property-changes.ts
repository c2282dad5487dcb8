import type { ClassRegistry, ValueType } from '@cocos-mcp/project-model/classes';
import { isNestedObject } from '@cocos-mcp/project-model/edit';
import {
  CLICK_EVENT,
  type Fields,
  inModeOnly,
  rangeShapeOf,
  type SameObject,
  sameValue,
  type Value,
} from '@cocos-mcp/project-model/tree';
import type { Accessor } from './accessor';
import { type Properties, propertiesOfValue } from './properties';

export interface PropertyChange {
  /** Dotted for a member of a nested object or an item of a list. */
  property: string;
  type: ValueType;
  before: Value;
  after: Value;
}

/** Finds which properties, by their Inspector names, differ between two versions of an object. */
export class PropertyComparer {
  constructor(
    private readonly classes: ClassRegistry,
    private readonly same?: SameObject,
    private readonly tolerance: number = 0,
  ) {}

  /** A changed field that no shown property accounts for is reported under its saved name. */
  fields(
    properties: Properties,
    before: Fields,
    after: Fields,
    changed: readonly string[],
    prefix: string = '',
  ): PropertyChange[] {
    const changes: PropertyChange[] = [];
    const explained = new Set<string>();
    for (const accessor of properties.all) {
      if (!accessor.fields.some((field) => changed.includes(field))) continue;
      // To be set back, a value that another property only roughly implied has to be reported too.
      const { shown, implied } = accessor;
      if (!shown && !implied) continue;
      const found = this.property(properties, accessor, before, after, prefix);
      if (implied && found.length === 0) for (const field of accessor.fields) explained.add(field);
      if (implied?.(before, true) && implied(after, false)) continue;
      const meansTheSame = accessor.fields.some(
        (field) => before[field] === undefined || after[field] === undefined,
      );
      if (found.length > 0 || meansTheSame) for (const field of accessor.fields) explained.add(field);
      changes.push(...found);
    }
    for (const field of changed) {
      if (explained.has(field)) continue;
      changes.push(...this.values(prefix + field, { type: 'any' }, before[field], after[field]));
    }
    return changes;
  }

  property(
    properties: Properties,
    accessor: Accessor,
    before: Fields,
    after: Fields,
    prefix: string = '',
  ): PropertyChange[] {
    return this.values(
      prefix + accessor.name,
      accessor.type,
      properties.read(accessor, before),
      properties.read(accessor, after),
    );
  }

  values(property: string, type: ValueType, before: Value, after: Value): PropertyChange[] {
    if (this.equal(before, after)) return [];
    if (rangeShapeOf(after))
      return this.equal(inModeOnly(before), inModeOnly(after)) ? [] : [{ property, type, before, after }];
    if (
      Array.isArray(before) &&
      Array.isArray(after) &&
      before.length === after.length &&
      before.some(isNestedObject)
    ) {
      return before.flatMap((item, index) => this.values(`${property}.${index}`, type, item, after[index]));
    }
    if (
      !isNestedObject(before) ||
      !isNestedObject(after) ||
      before.__type__ !== after.__type__ ||
      before.__type__ === CLICK_EVENT
    ) {
      return [{ property, type, before, after }];
    }
    const changed = Object.keys({ ...before, ...after }).filter(
      (field) => !this.equal(before[field], after[field]),
    );
    return this.fields(propertiesOfValue(this.classes, after), before, after, changed, `${property}.`);
  }

  private equal(a: Value, b: Value): boolean {
    return sameValue(a, b, this.same, this.tolerance);
  }
}
