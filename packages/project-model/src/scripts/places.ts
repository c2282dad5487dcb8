// A script's code with each node's way up, and without its types.
import type { Node, Program } from '@babel/types';

export interface Place {
  node: Node;
  /** The parent's member that holds it. */
  key: string;
  parent?: Place;
}

const NO_CODE = new Set([
  ...['loc', 'extra', 'typeAnnotation', 'returnType', 'typeParameters', 'superTypeParameters', 'implements'],
  ...['label', 'meta', 'quasis'],
]);
const ONLY_TYPES = /^TS(InterfaceDeclaration|TypeAliasDeclaration|DeclareMethod|IndexSignature)$/;
const WRAPPER = /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TSTypeAssertion$/;

/** Visits parents first, in written order. Iterative, as minified code nests deeply. */
export function visitCode(program: Program, visit: (place: Place) => void): void {
  const pending: Place[] = [{ node: program, key: '' }];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    visit(parent);
    const { node } = parent;
    if (node.type === 'ImportDeclaration' || (node.type[1] === 'S' && ONLY_TYPES.test(node.type))) continue;
    const children: Place[] = [];
    for (const key in node) {
      const value = node[key as keyof Node] as unknown as Node | (Node | null)[] | null;
      if (typeof value !== 'object' || value === null || NO_CODE.has(key)) continue;
      if (!Array.isArray(value)) children.push({ node: value, key, parent });
      else for (const item of value) if (item) children.push({ node: item, key, parent });
    }
    for (let child = children.pop(); child; child = children.pop()) pending.push(child);
  }
}

/** The outermost type assertion around a place, or the place itself. */
export function wrapped(place: Place): Place {
  return place.parent && WRAPPER.test(place.parent.node.type) ? wrapped(place.parent) : place;
}

/** The nearest of a place and its parents that passes a test. */
export function closest(start: Place, test: (place: Place) => boolean): Place | undefined {
  let place: Place | undefined = start;
  while (place && !test(place)) place = place.parent;
  return place;
}

export function isFunction({ type }: Node): boolean {
  return type.endsWith('Method') || type.includes('Function');
}

export function lineOf(node: Node): number {
  return node.loc?.start.line ?? 1;
}
