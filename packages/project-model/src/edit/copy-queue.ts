import type { JsonObject } from '../json';
import type { Draft } from './draft';

/** Gives each element a place in a draft when it is first linked to, and fills the places afterwards. */
export class CopyQueue {
  private readonly copies = new Map<number, number>();
  private readonly pending: number[] = [];

  constructor(private readonly draft: Draft) {}

  has(index: number): boolean {
    return this.copies.has(index);
  }

  /** The position of the element's copy. */
  reserve(index: number): number {
    let copy = this.copies.get(index);
    if (copy === undefined) {
      copy = this.draft.add({});
      this.copies.set(index, copy);
      this.pending.push(index);
    }
    return copy;
  }

  /** `contentOf` may reserve further elements, which are filled too. */
  fill(contentOf: (index: number) => JsonObject): void {
    for (let next = this.pending.pop(); next !== undefined; next = this.pending.pop()) {
      const content = contentOf(next);
      Object.assign(this.draft.edit(this.reserve(next)), content);
    }
  }
}
