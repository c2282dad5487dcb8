import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { batch, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { FIXTURE } from '@test/projects';
import fc from 'fast-check';
import { expect } from 'vitest';
import { randomOp, snapshot } from '../support/random-edits';
import { faultsOf } from '../support/well-formed';
import { change, contentOf, LEVEL, prefab, treeOf } from './support';

const dice = fc.noBias(fc.array(fc.nat(), { minLength: 24, maxLength: 24 }));
const rounds = fc.array(fc.tuple(fc.array(dice, { minLength: 4, maxLength: 4 }), dice), {
  minLength: 5,
  maxLength: 5,
});
const PLACEMENT = ['_name', '_lpos', '_lrot', '_euler'];
const withoutPlacement = ([root, ...rest]) => [
  Object.fromEntries(Object.entries(root).filter(([key]) => !PLACEMENT.includes(key))),
  ...rest,
];

/** What a document shows, by some judge: our own tree, or the real engine. Nothing where it cannot judge. */
type Judge = (url: string) => unknown;

/** Random edits, which make overrides and references, each followed by a random prefab operation. */
export async function randomPrefabWork(root: string, document: string, numRuns: number, judge: Judge) {
  const agent = inProcess(root);
  const done = { create: 0, unlink: 0, apply: 0, revert: 0, duplicate: 0 };
  const property = fc.asyncProperty(rounds, async (sequence) => {
    rmSync(join(root, 'assets/made'), { recursive: true, force: true });
    rmSync(join(root, 'assets/made.meta'), { force: true });
    for (const folder of ['assets/scenes', 'assets/prefabs'])
      cpSync(join(FIXTURE, folder), join(root, folder), { recursive: true });
    for (const [round, [edits, rolls]] of sequence.entries()) {
      const nodes = await snapshot(agent, document);
      for (const numbers of edits)
        await batch(agent, document, randomOp(nodes, numbers, [prefab('Coin'), prefab('CoinRow')]));
      // An edit of a prefab may have left overrides stale, and unlinking can give one its target back.
      if (document !== LEVEL) await change(agent, 'project_edit.repair', { fix: 'stale_overrides' });
      const kind = Object.keys(done)[rolls[0] % 5];
      if (await OPERATIONS[kind]({ root, agent, document, judge, rolls, round })) done[kind]++;
      expect(faultsOf(textOf(root, document))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 38488, numRuns, endOnFailure: true });
  return done;
}

function pickNode({ root, document, rolls }, fits) {
  const nodes = treeOf(root, document).nodes().filter(fits);
  return nodes[rolls[1] % nodes.length];
}

const isInstance = (node) => node.owner?.root === node;
const placeOf = (node) => (node.parent ? [...placeOf(node.parent), node.parent.children.indexOf(node)] : []);
const again = ({ root, document }, node) =>
  placeOf(node).reduce((at, index) => at.children[index], treeOf(root, document).root);

async function done({ agent, document }, action, args) {
  const result = await change(agent, action, { document, ...args });
  expect(result.status, JSON.stringify([action, args, result])).toMatch(/^(applied|unchanged)$/);
  return result;
}

/** Linking and unlinking change nothing that the document shows, nor the scene that uses it. */
async function invisibly(work, action, args) {
  const shown = async () => [await work.judge(work.document), await work.judge(LEVEL)];
  const before = await shown();
  const { manifest } = await done(work, action, args);
  for (const [place, after] of (await shown()).entries())
    if (after && before[place]) expect(after).toEqual(before[place]);
  expect(manifest.changes.filter(({ kind }) => kind === 'orphaned')).toEqual([]);
}

const OPERATIONS = {
  async create(work) {
    const node = pickNode(work, (each) => each.parent && !each.owner);
    if (!node) return false;
    const url = `db://assets/made/P${work.round}.prefab`;
    await invisibly(work, 'prefab_edit.create', { node: node.id, prefab: url });
    expect(faultsOf(textOf(work.root, url))).toEqual([]);
    expect(withoutPlacement(contentOf(treeOf(work.root, url).root))).toEqual(
      withoutPlacement(contentOf(node, null)),
    );
    expect(again(work, node)).toMatchObject({ id: node.id, instance: { content: 'expanded' } });
    return true;
  },

  async unlink(work) {
    const node = pickNode(work, isInstance);
    if (!node) return false;
    const recursive = work.rolls[2] % 3 === 0;
    await invisibly(work, 'prefab_edit.unlink', { node: node.id, recursive });
    const links = (top) => top.subtree().map(({ instance }) => instance?.prefabUuid);
    expect(links(again(work, node))).toEqual(
      links(node).map((uuid, place) => (recursive || place === 0 ? undefined : uuid)),
    );
    return true;
  },

  async apply(work) {
    const { agent, document, root } = work;
    const node = pickNode(work, isInstance);
    if (!node) return false;
    const listed = await agent.ok('scene_query.overrides', { document, node: node.id });
    const url = listed.instances[node.path];
    if (!url) return false;
    const result = await change(agent, 'prefab_edit.apply', { document, node: node.id });
    if (result.error?.message.includes('cannot contain itself')) return false;
    expect(result.status, JSON.stringify(result)).toMatch(/^(applied|unchanged)$/);
    expect(faultsOf(textOf(root, url))).toEqual([]);
    const now = again(work, node);
    expect(contentOf(now)).toEqual(contentOf(node));
    // Only what refers to the outside is still an override, and the prefab has all the rest.
    const leaves = (value) => JSON.stringify([value]).includes('"outside"');
    const [mine, its] = [
      withoutPlacement(contentOf(now)),
      withoutPlacement(contentOf(treeOf(root, url).root)),
    ];
    expect(
      mine.map((fields, place) => ({
        ...fields,
        ...Object.fromEntries(
          Object.keys(fields)
            .filter((key) => leaves(fields[key]))
            .map((key) => [key, its[place][key]]),
        ),
      })),
    ).toEqual(its);
    const { overrides } = await agent.ok('scene_query.overrides', { document, node: now.id });
    const outward = mine.flatMap((fields) => Object.values(fields).filter(leaves));
    expect(overrides.filter(({ state }) => !state)).toHaveLength(outward.length);
    await work.judge(document);
    return true;
  },

  async revert(work) {
    const { agent, document, root } = work;
    const node = pickNode(work, isInstance);
    if (!node) return false;
    const list = async () => (await agent.ok('scene_query.overrides', { document, node: node.id })).overrides;
    const one = (await list()).find(({ kind, state }) => kind === 'property' && !state);
    if (one) {
      const others = (await list()).filter(({ id }) => id !== one.id);
      const result = await change(agent, 'prefab_edit.revert', {
        document,
        node: node.id,
        overrides: [one.id],
      });
      // It may belong to an instance that is mounted on this one.
      if (!result.error) expect((await list()).map(({ id }) => id)).toEqual(others.map(({ id }) => id));
    }
    await done(work, 'prefab_edit.revert', { node: node.id });
    const now = again(work, node);
    const { url } = await agent.ok('asset_query.info', { asset: now.instance.prefabUuid });
    expect(withoutPlacement(contentOf(now))).toEqual(withoutPlacement(contentOf(treeOf(root, url).root)));
    expect(PLACEMENT.map((key) => now.fields[key])).toEqual(PLACEMENT.map((key) => node.fields[key]));
    expect(await list()).toEqual([]);
    await work.judge(document);
    return true;
  },

  async duplicate(work) {
    const node = pickNode(work, (each) => each.element === undefined);
    if (!node) return false;
    await done(work, 'scene_edit.batch', { ops: [{ op: 'duplicate', node: node.id, name: node.name }] });
    const copy = again(work, node).parent.children.at(-1);
    expect(contentOf(copy)).toEqual(contentOf(node));
    expect(copy.element).toBeDefined();
    await work.judge(work.document);
    return true;
  },
};
