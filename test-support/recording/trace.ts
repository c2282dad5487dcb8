// What passed between our code and the engine in one test: our questions, and the engine's answers.

/** A primitive as itself. Anything else is a list that starts with its kind. */
export type Wire =
  | string
  | number
  | boolean
  | null
  | ['undefined']
  | ['number', string]
  | ['list', Wire[]]
  | ['fields', Record<string, Wire>]
  | ['error', string]
  | ['throws', string]
  /** One of the engine's, by the order in which it was first met. Of a function, nothing else is kept. */
  | ['object' | 'function', number]
  /** A function of ours that the engine was given. */
  | ['ours', number]
  | ['Object.prototype'];

export type Question =
  | ['get' | 'has', Wire, string]
  | ['members' | 'prototype', Wire]
  | ['set', Wire, string, Wire]
  /** The function's name, the function, `this` and the arguments. */
  | ['call', string, Wire, Wire, Wire[]]
  | ['new', Wire, Wire[]];

export type Step =
  ['act', Question] | ['result', Wire] | ['callback', number, Wire, Wire[]] | ['return', Wire];

export interface Trace {
  /** Whatever may change the engine, in order. */
  steps: Step[];
  /** For each question that changes nothing: its answers, each with the first and last step at which it was given. */
  reads: Record<string, [first: number, last: number, answer: Wire][]>;
  /** A digest of the files that the engine was shown, for each load. */
  shown: string[];
}

/** The engine as our code meets it: the real one while recording, and its trace afterwards. */
export interface Peer {
  read(question: Question): Wire;
  act(question: Question): Wire;
  /** Set by the side that holds our functions. */
  callback?: (id: number, self: Wire, parameters: Wire[]) => Wire;
}

/** The kinds that are the same on both sides. `other` takes objects, and copies their members with `encode`. */
export function encodeWith(value: unknown, other: (value: object) => Wire): Wire {
  if (value === undefined) return ['undefined'];
  if (typeof value === 'number' && (!Number.isFinite(value) || Object.is(value, -0)))
    return ['number', value === 0 ? '-0' : String(value)];
  return Object(value) === value ? other(value as object) : (value as Wire);
}

export function mapFields<From, To>(fields: object, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value)]));
}

export function decodeWith(wire: Wire, other: (kind: string, id: number) => unknown): unknown {
  if (!Array.isArray(wire)) return wire;
  const decode = (member: Wire): unknown => decodeWith(member, other);
  switch (wire[0]) {
    case 'undefined':
      return undefined;
    case 'number':
      return Number(wire[1]);
    case 'list':
      return wire[1].map(decode);
    case 'fields':
      return mapFields(wire[1], decode);
    case 'error':
      return new Error(wire[1]);
    case 'throws':
      throw new Error(wire[1]);
    case 'Object.prototype':
      return Object.prototype;
    default:
      return other(wire[0], wire[1]);
  }
}

/** The outcome of some work, be it a value or an error. */
export function outcomeOf(work: () => Wire): Wire {
  try {
    return work();
  } catch (error) {
    return ['throws', String((error as Error | undefined)?.message ?? error)];
  }
}
