import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { allNodes, fileOf, revisionOf } from '../test-support/documents';
import { GAMES } from '../test-support/games';
import { CORPUS, copyCorpusProject, copyFixture, scratchFolder } from '../test-support/projects';
import { type Served, serve } from '../test-support/serve';
import { addInstances, addPanels, BIG } from './generate';
import { callTool, toolCall } from './http';
import { copyGame } from './public-games';
import { median, millisecondsOf, type Row, ratioRow, type Suite } from './row';

interface Case {
  name: string;
  document: string;
  /** Or why it cannot be run. */
  project(): Promise<{ root: string } | string>;
  /** Without a `node`, the one in the middle of the tree is set. */
  set(round: number): { node?: string; props?: object; components?: object };
}

const generated =
  (add: typeof addPanels, count: number): Case['project'] =>
  async () => {
    const root = copyFixture();
    await add(root, BIG, count);
    return { root };
  };
const inCorpus =
  (name: string): Case['project'] =>
  async () =>
    CORPUS ? { root: copyCorpusProject(name) } : 'COCOS_MCP_CORPUS is not set';
const position: Case['set'] = (round) => ({ props: { position: [round + 1, 0, 0] } });

const CASES: Case[] = [
  {
    name: 'plain nodes',
    document: BIG,
    project: generated(addPanels, 1900),
    set: (round) => ({ node: 'Canvas/Panel7/Item10', components: { Label: { string: `Round ${round}` } } }),
  },
  {
    name: '2,000 instances, a position',
    document: BIG,
    project: generated(addInstances, 2000),
    set: (round) => ({ ...position(round), node: `Canvas/Row${round}/Left` }),
  },
  {
    name: "2,000 instances, a script's value",
    document: BIG,
    project: generated(addInstances, 2000),
    set: (round) => ({ node: 'Canvas/Row7/Left', components: { Coin: { value: round + 5 } } }),
  },
  {
    name: 'Test_PA, Test.scene',
    document: 'db://assets/Game/Scene/Test.scene',
    project: async () =>
      GAMES && existsSync(join(GAMES, 'Test_PA'))
        ? { root: copyGame('Test_PA') }
        : 'COCOS_MCP_GAMES has no Test_PA',
    set: position,
  },
  {
    name: 'static-ui.scene',
    document: 'db://assets/cases/ui/19.static-ui/static-ui.scene',
    project: inCorpus('cocos-test-projects'),
    set: position,
  },
  {
    name: 'particle-compare.scene',
    document: 'db://assets/cases/particle/particle-compare.scene',
    project: inCorpus('cocos-test-projects'),
    set: position,
  },
];

async function measure(served: Served, { name, document, set }: Case): Promise<Row> {
  const [path, copy] = [fileOf(served.root, document), join(scratchFolder(), 'copy.scene')];
  const nodes = set(0).node ? [] : await allNodes(served, document);
  const node = nodes[nodes.length >> 1]?.id;
  let expectedRevisions = { [document]: await revisionOf(served, document) };
  const [ours, floor]: [number[], number[]] = [[], []];
  for (let round = 0; round < 25; round++) {
    const ops = [{ op: 'set', node, ...set(round) }];
    const body = toolCall('scene_edit.batch', {
      projectId: served.projectId,
      document,
      ops,
      expectedRevisions,
    });
    ours.push(
      await millisecondsOf(async () => {
        const { status, revisions } = JSON.parse(await callTool(served.home.port, body));
        if (status !== 'applied') throw new Error(`The set in ${document} is ${status}.`);
        expectedRevisions = revisions;
      }),
    );
    floor.push(
      await millisecondsOf(() =>
        writeFileSync(copy, JSON.stringify(JSON.parse(readFileSync(path, 'utf8')), null, 2)),
      ),
    );
  }
  const against = `parse, stringify and write of ${(statSync(path).size / 2 ** 20).toFixed(1)} MB`;
  return ratioRow(`One set: ${name}`, median(ours), median(floor), 3, against);
}

/** One verified `set` over HTTP, against reading, parsing, stringifying and writing the same file. */
export const largeWrite: Suite = async (chosen) => {
  const rows: Row[] = [];
  for (const each of CASES.filter(chosen)) {
    const project = await each.project();
    if (typeof project === 'string') {
      console.log(`One set: ${each.name}: not run, as ${project}.`);
      continue;
    }
    const served = await serve(project.root);
    rows.push(await measure(served, each).finally(served.close));
  }
  return rows;
};
