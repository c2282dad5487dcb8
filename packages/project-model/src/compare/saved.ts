import type { Json, JsonObject } from '../json';
import type { FieldSource, SceneObject } from '../tree/objects';
import { isTreeElement, structuralKeysOf } from '../tree/scope';
import type { SameObject } from './values';

/** Nested objects can form a ring, or a chain of any length. */
const MAX_FOLLOWED = 200;

/** Tells that two objects have the same fields without making those, which is most of the work of a comparison. */
export class SavedComparer {
  private left!: FieldSource;
  private right!: FieldSource;
  private followed = 0;

  constructor(private readonly same: SameObject) {}

  /** Whether both are as they were saved, and were saved alike. Where this is false, the fields may yet be equal. */
  alike(a: SceneObject, b: SceneObject): boolean {
    if (a.isAltered || b.isAltered || a.saved.__type__ !== b.saved.__type__) return false;
    this.left = a.source;
    this.right = b.source;
    this.followed = 0;
    return this.members(a.saved, b.saved, structuralKeysOf(a.type));
  }

  private members(a: JsonObject, b: JsonObject, ignored?: ReadonlySet<string>): boolean {
    for (const key in a) {
      const value = a[key];
      if (typeof value !== 'object' && value === b[key]) continue;
      if (!ignored?.has(key) && !this.values(value, b[key])) return false;
    }
    if (a !== b) for (const key in b) if (!Object.hasOwn(a, key)) return false;
    return true;
  }

  private values(a: Json | undefined, b: Json | undefined): boolean {
    if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
    if (Array.isArray(a) || Array.isArray(b))
      return (
        Array.isArray(a) &&
        Array.isArray(b) &&
        a.length === b.length &&
        a.every((item, index) => this.values(item, b[index]))
      );
    return typeof a.__id__ === 'number' && typeof b.__id__ === 'number'
      ? this.links(a.__id__, b.__id__)
      : this.members(a, b);
  }

  private links(from: number, to: number): boolean {
    const [a, b] = [this.left.objects[from], this.right.objects[to]];
    if (a || b) return a !== undefined && b !== undefined && a.removed === b.removed && this.same(a, b);
    const [one, other] = [this.left.list.elements[from], this.right.list.elements[to]];
    if (!one || !other || isTreeElement(one)) return false;
    return ++this.followed <= MAX_FOLLOWED && this.members(one, other);
  }
}
