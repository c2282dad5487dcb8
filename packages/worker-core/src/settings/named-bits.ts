import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject } from '@cocos-mcp/project-model';

/** Bit numbers by name. */
export type Bits = Record<string, number>;

interface BitRules {
  what: string;
  first: number;
  last: number;
  reserved: string[];
}

/** Removals come first and free choices last, so that one call can rename or renumber. */
export function changedBits(before: Bits, changes: Record<string, number | boolean>, rules: BitRules): Bits {
  const { what, first, last, reserved } = rules;
  const bits = new Map(Object.entries(before));
  const invalid = (message: string): Refusal =>
    new Refusal('INVALID_VALUE', message, 'project_query settings lists them.');
  for (const [name, change] of Object.entries(changes)) {
    if (reserved.includes(name)) throw invalid(`${name} is a ${what} of the engine's own.`);
    if (change === false && !bits.has(name)) {
      throw invalid(`There is no ${what} ${JSON.stringify(name)}.${didYouMean(name, bits.keys())}`);
    }
    if (!bits.has(name) && !/^\p{L}[\p{L}\p{N}_ -]*$/u.test(name))
      throw invalid(`${JSON.stringify(name)} cannot name a ${what}.`);
    if (change !== true) bits.delete(name);
  }
  const additions = Object.entries(changes).filter(([name, change]) => change !== false && !bits.has(name));
  for (const [name, change] of additions.sort(([, a], [, b]) => Number(a === true) - Number(b === true))) {
    const holderOf = (bit: number): string | undefined => [...bits].find(([, held]) => held === bit)?.[0];
    // A bit that this call frees may still be set on nodes, so it is not handed out unasked.
    const isFree = (bit: number): boolean =>
      holderOf(bit) === undefined && !Object.values(before).includes(bit);
    const bit =
      typeof change === 'number'
        ? change
        : Array.from({ length: last - first + 1 }, (_, at) => first + at).find(isFree);
    if (bit === undefined || bit < first || bit > last)
      throw invalid(`The ${what} ${name} needs a free bit from ${first} to ${last}.`);
    if (holderOf(bit)) throw invalid(`Bit ${bit} belongs to the ${what} ${holderOf(bit)}.`);
    bits.set(name, bit);
  }
  return Object.fromEntries(bits);
}

/** A mask by bit number. With nothing stored, only DEFAULT collides, and only with itself. */
function rowsOf(matrix: Json | undefined): JsonObject {
  return { 0: 1, ...(isJsonObject(matrix) ? matrix : {}) };
}

export function collisionsOf(matrix: Json | undefined, groups: Bits): Record<string, string[]> {
  const rows = rowsOf(matrix);
  const entries = Object.entries(groups);
  return Object.fromEntries(
    entries.map(([name, bit]) => [
      name,
      entries.filter(([, other]) => (Number(rows[bit]) >>> other) & 1).map(([other]) => other),
    ]),
  );
}

/** The matrix with the rows and columns of the named groups replaced. A group that stays keeps its partners. */
export function changedMatrix(
  matrix: Json | undefined,
  before: Bits,
  groups: Bits,
  changes: Record<string, string[]>,
): JsonObject {
  const bitOf = (name: string): number => {
    if (Object.hasOwn(groups, name)) return groups[name] as number;
    throw new Refusal(
      'INVALID_VALUE',
      `There is no physics group ${JSON.stringify(name)}.${didYouMean(name, Object.keys(groups))}`,
    );
  };
  const rows: JsonObject = Object.fromEntries(Object.values(groups).map((bit) => [bit, 0]));
  const join = (name: string, other: string): void => {
    rows[bitOf(name)] = (Number(rows[bitOf(name)]) | (1 << bitOf(other))) >>> 0;
  };
  // A name that is gone while another has taken its bit was renamed.
  const nameNow = (name: string): string | undefined =>
    name in groups
      ? name
      : Object.keys(groups).find((other) => !(other in before) && groups[other] === before[name]);
  for (const [former, partners] of Object.entries(collisionsOf(matrix, before))) {
    for (const [name, other] of partners.map((partner) => [nameNow(former), nameNow(partner)])) {
      if (name && other && !(name in changes) && !(other in changes)) join(name, other);
    }
  }
  for (const [name, partners] of Object.entries(changes)) {
    bitOf(name);
    for (const other of partners) {
      join(name, other);
      join(other, name);
    }
  }
  return rows;
}
