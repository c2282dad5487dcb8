import { readFileSync, writeFileSync } from 'node:fs';
import { allNodes, batch, fileOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import fc from 'fast-check';
import { randomOp } from '../support/random-edits';

const SIDES = 7;
/** Edits keep to so many nodes, so that they often meet. */
const CROWD = 5;

const dice = fc.noBias(fc.array(fc.nat(), { minLength: 24, maxLength: 24 }));
const edits = (count: number) => fc.array(dice, { minLength: count, maxLength: count });

export const histories = fc.record({
  first: edits(4),
  start: fc.noBias(fc.nat()),
  branches: fc.array(edits(3), { minLength: SIDES, maxLength: SIDES }),
});

/** Edits a document into a base, and that into several sides. Any two of them can be merged. */
export function brancher(root: string, document: string) {
  const [agent, path] = [inProcess(root), fileOf(root, document)];
  const original = readFileSync(path);

  async function edited(from: Buffer, start: number, rolls: number[][]) {
    writeFileSync(path, from);
    const rows = await allNodes(agent, document);
    const nodes = [...rows, ...rows].slice(start % rows.length).slice(0, CROWD);
    const crowd = nodes.map(({ id, components = [] }) => ({
      id,
      components: Object.fromEntries(components.map((type) => [type, {}])),
    }));
    const ops = [];
    for (const numbers of rolls) {
      const op = randomOp(crowd, numbers);
      if ((await batch(agent, document, op)).body.status === 'applied') ops.push(op);
    }
    return { bytes: readFileSync(path), ops };
  }

  return async ({ first, start, branches }) => {
    const base = (await edited(original, start, first)).bytes;
    const sides = [];
    for (const rolls of branches) sides.push(await edited(base, start, rolls));
    const pairs = sides.flatMap((one, index) => sides.slice(index + 1).map((other) => [one, other]));
    return { base, sides, pairs };
  };
}
