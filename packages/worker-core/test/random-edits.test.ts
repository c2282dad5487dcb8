import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { batch, fileOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FIXTURE_DOCUMENTS, randomOp, snapshot } from './support/random-edits';
import { faultsOf } from './support/well-formed';

const dice = fc.noBias(fc.array(fc.nat(), { minLength: 24, maxLength: 24 }));
const typeOf = (label) => label.replace(/#\d+$/, '');

/** The difference between two snapshots, as sorted lines. Moves among siblings are judged apart. */
function realDifference(before, after) {
  const lines = [];
  for (const node of after.values()) {
    const old = before.get(node.id);
    if (!old) {
      if (!node.parent || before.has(node.parent)) lines.push(`created ${node.id}`);
      continue;
    }
    if (old.parent !== node.parent) lines.push(`moved ${node.id}`);
    const changed = (a, b) => Object.keys(b).filter((key) => !isDeepStrictEqual(a[key], b[key]));
    lines.push(...changed(old.values, node.values).map((key) => `set ${node.id} ${key}`));
    for (const label of Object.keys({ ...old.components, ...node.components })) {
      const [was, is] = [old.components[label], node.components[label]];
      if (was && is) lines.push(...changed(was, is).map((key) => `set ${node.id} ${typeOf(label)}.${key}`));
      else lines.push(`component_${is ? 'added' : 'removed'} ${node.id} ${typeOf(label)}`);
    }
  }
  for (const node of before.values()) {
    if (!after.has(node.id) && (!node.parent || after.has(node.parent))) lines.push(`deleted ${node.id}`);
  }
  return [...new Set(lines)].sort();
}

const amongSiblings = (change, before, after) =>
  change.kind === 'moved' && before.get(change.id).parent === after.get(change.id).parent;

function reportedDifference(changes, before, after) {
  const lines = changes
    .filter(
      (change) => !['written', 'orphaned'].includes(change.kind) && !amongSiblings(change, before, after),
    )
    .map(({ kind, id, component, property }) => {
      const subject = [component && typeOf(component), property?.split('.')[0]].filter(Boolean).join('.');
      return `${kind} ${id} ${subject}`.trim();
    });
  return [...new Set(lines)].sort();
}

/** The nodes that no reported move touches keep their order among their siblings. */
function expectOrderExplained(changes, before, after) {
  const moved = new Set(changes.filter(({ kind }) => kind === 'moved').map(({ id }) => id));
  const order = (nodes) => {
    const stayed = [...nodes.values()].filter(({ id }) => before.has(id) && after.has(id) && !moved.has(id));
    return stayed.sort((a, b) => String(a.parent).localeCompare(String(b.parent))).map(({ id }) => id);
  };
  expect(order(after)).toEqual(order(before));
}

/** With two components of a class on one node, their labels and the form of references to them shift. */
const hasTwins = (nodes) => [...nodes.values()].some(({ types }) => new Set(types).size < types.length);

it.each(FIXTURE_DOCUMENTS)(
  'random edits keep %s well-formed, and each manifest is the real difference',
  async (document) => {
    const root = copyFixture();
    const agent = inProcess(root);
    const original = textOf(root, document);
    let compared = 0;
    const calls = fc.array(fc.array(dice, { minLength: 1, maxLength: 3 }), { minLength: 8, maxLength: 8 });
    const property = fc.asyncProperty(calls, async (sequence) => {
      writeFileSync(fileOf(root, document), original);
      let before = await snapshot(agent, document);
      for (const rolls of sequence) {
        const ops = rolls.map((numbers) => randomOp(before, numbers));
        const text = textOf(root, document);
        const planned = await agent.call('scene_edit.batch', { document, ops, dryRun: true });
        expect(textOf(root, document)).toBe(text);
        const { body, text: reply } = await batch(agent, document, ...ops);
        const story = `${JSON.stringify(ops)} gave ${reply}`;
        if (body.status !== 'applied') {
          expect(body.status ?? body.error.code, story).toMatch(
            /^(unchanged|PREFAB_RULE|COMPONENT_\w+|INVALID_\w+|NODE_NOT_FOUND)$/,
          );
          expect(textOf(root, document)).toBe(text);
          continue;
        }
        expect(faultsOf(textOf(root, document)), story).toEqual([]);
        const { changes } = body.manifest;
        const withoutIds = (list) => JSON.stringify(list).replace(/n\d{9}/g, '');
        expect(withoutIds(planned.body.manifest.changes), story).toBe(withoutIds(changes));
        const after = await snapshot(agent, document);
        expectOrderExplained(changes, before, after);
        if (!hasTwins(before) && !hasTwins(after)) {
          expect(reportedDifference(changes, before, after), story).toEqual(realDifference(before, after));
          compared++;
        }
        before = after;
      }
    });
    await fc.assert(property, {
      seed: 38488,
      numRuns: Number(process.env.COCOS_MCP_PROPERTY_RUNS ?? 15),
      endOnFailure: true,
    });
    expect(compared).toBeGreaterThan(20);
  },
);
