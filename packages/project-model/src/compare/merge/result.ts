import { ElementList, linkTo } from '../../documents/document';
import { editorOrder, mapLinks, renumbered } from '../../documents/element-order';
import type { Json, JsonObject } from '../../json';
import type { Scope } from '../../tree/scope';
import { ofEach, type Side, type Three } from './sides';

/** The merged elements. They start as ours, and keep their positions until `finish`. */
export class Result extends ElementList {
  /** Of each node and component that stays, by key. */
  readonly slots = new Map<string, number>();
  private readonly copies = ofEach(() => new Map([[0, 0]]));

  constructor(
    private readonly scopes: Three<Scope>,
    private readonly ours: readonly JsonObject[],
    private readonly own: JsonObject[] = [...ours],
  ) {
    super(own);
  }

  add(element: JsonObject): number {
    return this.own.push(element) - 1;
  }

  addLinked(element: JsonObject): JsonObject {
    return linkTo(this.add(element));
  }

  replace(index: number, element: JsonObject): void {
    this.own[index] = element;
  }

  /** Changes some keys of an element, unless they say that already. */
  update(index: number, members: JsonObject): void {
    const element = this.own[index] as JsonObject;
    const differs = (key: string): boolean => JSON.stringify(members[key]) !== JSON.stringify(element[key]);
    if (Object.keys(members).some(differs)) this.own[index] = { ...element, ...members };
  }

  /** A side's value, with the objects that it links to copied in. */
  take(side: Side, value: Json | undefined): Json | undefined {
    return side === 'ours' || value === undefined
      ? value
      : mapLinks(value, (index) => this.copy(side, index));
  }

  /** In the editor's order and without `deleted`. Nothing when it is still ours. */
  finish(deleted: readonly number[] = []): JsonObject[] | undefined {
    if (deleted.length === 0 && this.ours.every((element, index) => element === this.own[index]))
      return undefined;
    return renumbered(this.own, editorOrder(this.own, [0], deleted));
  }

  private copy(side: Side, index: number): number | null {
    const { objects, list } = this.scopes[side];
    const [object, element] = [objects[index], list.elements[index]];
    if (object || !element) return (object && this.slots.get(object.key)) ?? null;
    let place = this.copies[side].get(index);
    if (place === undefined) {
      place = this.add(element);
      this.copies[side].set(index, place);
      this.own[place] = this.take(side, element) as JsonObject;
    }
    return place;
  }
}
