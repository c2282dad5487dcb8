import { allNodes, batch } from '@test/documents';
import { COIN, ISLAND, LEVEL } from '@test/editor-driver';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { BothHosts } from './both-hosts';

const ROUNDS = Number(process.env.COCOS_MCP_ROUNDS ?? 8);
const SEED = Number(process.env.COCOS_MCP_SEED ?? 38488);

type Op = Record<string, unknown>;
interface Choices {
  node: string;
  other: string;
  /** Unique, so that paths stay unambiguous. */
  name: string;
  small: number;
}

const OPS: ((choices: Choices) => Op)[] = [
  ({ node, name }) => ({ op: 'create', parent: node, spec: { name } }),
  ({ node, name, small }) => ({
    op: 'create',
    parent: node,
    index: small,
    spec: { name, template: ['Button', 'Label', 'Sprite'][small] },
  }),
  ({ node, name }) => ({ op: 'create', parent: node, spec: { name, prefab: COIN } }),
  ({ node, other }) => ({ op: 'move', node, parent: other }),
  ({ node, small }) => ({ op: 'move', node, index: small }),
  ({ node, name }) => ({ op: 'duplicate', node, name }),
  ({ node }) => ({ op: 'delete', node }),
  ({ node, name }) => ({ op: 'set', node, props: { name } }),
  ({ node, small }) => ({
    op: 'set',
    node,
    props: { active: small > 0, scale: [small + 1, 1, 1], rotation: [0, 0, small * 45] },
  }),
  ({ node, small }) => ({ op: 'set', node, props: { layer: small > 0 ? 'UI_2D' : 'DEFAULT' } }),
  ({ node, small }) => ({ op: 'add_component', node, component: 'UIOpacity', props: { opacity: small } }),
  ({ node, small }) => ({ op: 'add_component', node, component: 'Spin', props: { enabled: small > 0 } }),
  ({ node, other }) => ({ op: 'add_component', node, component: 'Coin', props: { reveals: other } }),
  ({ node, small }) => ({ op: 'remove_component', node, component: ['Spin', 'Sprite', 'UIOpacity'][small] }),
];

let both: BothHosts;
let names = 0;

beforeAll(async () => {
  both = await BothHosts.start({ scene: LEVEL });
});
afterAll(() => both.close());

it.each([LEVEL, ISLAND])(
  'random edits of %s leave the same file on both hosts',
  { timeout: 20_000 * ROUNDS },
  async (document) => {
    await both.creator.ok('scene_control.open', { document });
    const choice = fc.tuple(fc.nat(OPS.length - 1), fc.nat(9999), fc.nat(9999), fc.nat(2));
    const rounds = fc.sample(fc.array(fc.noBias(choice), { minLength: 6, maxLength: 6 }), {
      seed: SEED,
      numRuns: ROUNDS,
    });
    let applied = 0;
    for (const round of rounds) {
      // The top node stays, as it holds the Canvas or is the prefab.
      const paths: string[] = (await allNodes(both.headless, document)).map(({ path }) => path);
      const inner = paths.length > 1 ? paths.slice(1) : paths;
      const ops: Op[] = [];
      for (const [kind, node, other, small] of round) {
        const op = OPS[kind]({
          node: inner[node % inner.length],
          other: paths[other % paths.length],
          name: `N${++names}`,
          small,
        });
        const trial = await both.headless.call('scene_edit.batch', {
          document,
          ops: [...ops, op],
          dryRun: true,
        });
        if (!trial.isError) ops.push(op);
      }
      if (ops.length === 0) continue;
      const { live, file } = await both.call((agent) => batch(agent, document, ...ops));
      expect(live.body.status, `${JSON.stringify(ops)} ${live.text}`).toBe(file.body.status);
      await both.expectSame([document]).catch((error) => {
        throw Object.assign(error, { message: `${JSON.stringify(ops)} ${error.message}` });
      });
      if (live.body.status === 'applied') applied++;
    }
    expect(applied).toBeGreaterThan(ROUNDS / 2);
  },
);
