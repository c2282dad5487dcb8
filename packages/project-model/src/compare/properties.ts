import type { ClassRegistry, ValueType } from '../classes/types';
import { type Properties, propertiesOfValue } from '../components/properties';
import { CLICK_EVENT } from '../tree/events';
import type { Fields, Value } from '../tree/objects';
import { inModeOnly, rangeShapeOf } from '../tree/ranges';
import { isNestedObject } from '../tree/values';
import { differingKeys, type Leeway, sameValue } from './values';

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
    private readonly leeway?: Leeway,
  ) {}

  /** A changed field that no shown property accounts for is reported under its saved name. */
  fields(properties: Properties, before: Fields, after: Fields, changed: string[]): PropertyChange[] {
    const changes: PropertyChange[] = [];
    const explained = new Set<string>();
    for (const { name, type, fields, shown, implied, read } of properties.all) {
      // To be set back, a value that another property only roughly implied has to be reported too.
      if ((!shown && !implied) || !fields.some((field) => changed.includes(field))) continue;
      const found = this.values(name, type, read(before), read(after));
      if (implied && found.length === 0) for (const field of fields) explained.add(field);
      if (implied?.(before, true) && implied(after, false)) continue;
      const meansTheSame = fields.some((field) => before[field] === undefined || after[field] === undefined);
      if (found.length > 0 || meansTheSame) for (const field of fields) explained.add(field);
      changes.push(...found);
    }
    for (const field of changed)
      if (!explained.has(field))
        changes.push(...this.values(field, { type: 'any' }, before[field], after[field]));
    return changes;
  }

  values(property: string, type: ValueType, before: Value, after: Value): PropertyChange[] {
    if (sameValue(before, after, this.leeway)) return [];
    const whole = [{ property, type, before, after }];
    if (rangeShapeOf(after))
      return sameValue(inModeOnly(before), inModeOnly(after), this.leeway) ? [] : whole;
    if (Array.isArray(before) && Array.isArray(after)) {
      if (before.length !== after.length || !before.some(isNestedObject)) return whole;
      return before.flatMap((item, index) => this.values(`${property}.${index}`, type, item, after[index]));
    }
    if (!isNestedObject(before) || !isNestedObject(after)) return whole;
    if (before.__type__ !== after.__type__ || before.__type__ === CLICK_EVENT) return whole;
    const changed = differingKeys(before, after, this.leeway);
    const members = this.fields(propertiesOfValue(this.classes, after), before, after, changed);
    return members.map((member) => ({ ...member, property: `${property}.${member.property}` }));
  }
}
