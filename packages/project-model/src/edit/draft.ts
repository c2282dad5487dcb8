import { CocosDocument, ElementList, indexOf, linkTo, listOf } from '../documents/document';
import { editorOrder, forEachLink, renumbered } from '../documents/element-order';
import { MAX_FILE_BYTES, requireSizeWithinLimit } from '../files/source';
import type { Json, JsonObject } from '../json';

/** A document's elements while they are edited. Positions stay put until `finish`. */
export class Draft extends ElementList {
  private readonly own = new WeakSet<object>();
  private readonly discarded = new Set<number>();
  private linkCounts: Uint32Array | undefined;
  private isOldForm: boolean | undefined;
  private touched = false;
  private relinked = false;
  private reshaped = false;

  constructor(
    readonly original: CocosDocument,
    private readonly slots: JsonObject[] = [...original.elements],
  ) {
    super(slots);
  }

  /** The element, as a copy that may be changed at its top level. */
  edit(index: number): JsonObject {
    this.touched = true;
    const element = this.slots[index] as JsonObject;
    if (this.own.has(element)) return element;
    const copy = { ...element };
    this.own.add(copy);
    this.slots[index] = copy;
    return copy;
  }

  /** Sets one key; elements that only its old value led to will be dropped. */
  put(index: number, key: string, value: Json | undefined): void {
    const previous = this.slots[index]?.[key];
    if (previous === value) return;
    forEachLink(previous, () => {
      this.relinked = true;
    });
    if (value === undefined) delete this.edit(index)[key];
    else this.edit(index)[key] = value;
  }

  /** Gives an element these keys, in this order. */
  rewrite(index: number, members: JsonObject): void {
    for (const key in { ...this.slots[index] }) this.put(index, key, undefined);
    for (const key in members) this.put(index, key, members[key]);
  }

  /** A list of links that may be changed in place. */
  links(index: number, key: string): Json[] {
    this.reshaped = true;
    const element = this.edit(index);
    const current = listOf(element[key]);
    const list = this.own.has(current) ? current : [...current];
    this.own.add(list);
    element[key] = list;
    return list;
  }

  /** The positions that a list links to. */
  linked(index: number, key: string): number[] {
    return listOf(this.slots[index]?.[key]).flatMap((link) => indexOf(link) ?? []);
  }

  unlink(index: number, key: string, unwanted: (linked: number) => boolean): void {
    const list = listOf(this.slots[index]?.[key]);
    const kept = list.filter((link) => !unwanted(indexOf(link) ?? -1));
    if (kept.length === list.length) return;
    this.reshaped = true;
    this.edit(index)[key] = kept;
  }

  add(element: JsonObject): number {
    this.touched = true;
    this.reshaped = true;
    return this.slots.push(element) - 1;
  }

  addLinked(element: JsonObject): JsonObject {
    return linkTo(this.add(element));
  }

  /** Any link to it that is left will be saved as null, as the editor does. */
  discard(index: number): void {
    this.reshaped = true;
    this.discarded.add(index);
  }

  isDiscarded(index: number | undefined): boolean {
    return index !== undefined && this.discarded.has(index);
  }

  /** Whether changing the element would also change a value that nobody asked to change. */
  isShared(index: number): boolean {
    if (!this.linkCounts) {
      const counts = new Uint32Array(this.original.elements.length);
      forEachLink(this.original.elements as JsonObject[], (linked) => {
        counts[linked] = (counts[linked] ?? 0) + 1;
      });
      this.linkCounts = counts;
    }
    return (this.linkCounts[index] ?? 0) > 1;
  }

  /** The oldest 3.x files name no `__expectedType__` for an asset, and keep that form. */
  get namesAssetTypes(): boolean {
    const { text } = this.original;
    this.isOldForm ??= !text.includes('"__expectedType__"') && !text.includes('"_mobility"');
    return !this.isOldForm;
  }

  finish(): CocosDocument {
    const { url, text, elements: before } = this.original;
    if (!this.touched) return this.original;
    const order = this.reshaped || this.relinked ? this.finalOrder() : undefined;
    const after = order ? renumbered(this.slots, order) : this.slots;
    const origins = order?.map((index) => (index < before.length ? index : -1));
    const rewritten = this.original.textFor(after, origins);
    // A character takes at most three bytes, so most documents need no counting.
    if (rewritten.length * 3 > MAX_FILE_BYTES)
      requireSizeWithinLimit(Buffer.byteLength(rewritten), `The edited ${url}`);
    return rewritten === text ? this.original : new CocosDocument(url, rewritten, after);
  }

  /** A file in the editor's order stays in it, and any other keeps its own. */
  private finalOrder(): number[] | undefined {
    const before = this.original.elements;
    const earlier = editorOrder(before);
    const reached = new Set(earlier.length < before.length ? earlier : []);
    const loose = reached.size > 0 ? [...before.keys()].filter((index) => !reached.has(index)) : [];
    const order = editorOrder(this.slots, [0, ...loose], this.discarded);
    if (!this.reshaped && order.length === before.length) return undefined;
    const wasInOrder = loose.length === 0 && earlier.every((index, place) => index === place);
    return wasInOrder ? order : order.sort((a, b) => a - b);
  }
}
