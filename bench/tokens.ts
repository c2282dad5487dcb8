import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import type { Agent } from '../test-support/agent';
import { startCreator } from '../test-support/creator';
import { serve } from '../test-support/serve';
import { menuSpec, treeSpec } from '../test-support/workloads';
import type { Row } from './row';

/** A revision is random, and an unlucky one costs this many tokens more than a usual one. */
const UNLUCKY_REVISION = 5;

export const tokens = (text: string): number => encode(text).length;

async function newScene(agent: Agent, document: string): Promise<Record<string, string>> {
  return (await agent.ok('scene_control.create', { document, template: '2d' })).revisions;
}

/** What an agent pays for the tool list, a tree, a node and a menu. */
export async function tokenCosts(): Promise<Row[]> {
  const served = await serve();
  try {
    const { tools } = await served.client.listTools();
    const document = 'db://assets/Tree.scene';
    await served.ok('scene_edit.apply', {
      document,
      node: 'Canvas',
      spec: treeSpec(),
      expectedRevisions: await newScene(served, document),
    });
    const tree = await served.call('scene_query.tree', { document });
    if (tree.text.includes('cursor:')) throw new Error('The tree took more than one page.');
    const node = await served.call('scene_query.get', { document, node: 'Canvas/Panel0/Text0' });

    const menu = 'db://assets/A.scene';
    const request = {
      projectId: served.projectId,
      document: menu,
      parent: 'Canvas',
      spec: menuSpec(),
      expectedRevisions: await newScene(served, menu),
    };
    const reply = await served.ok('scene_edit.apply', request);
    const [sent, received] = [{ action: 'apply', ...request }, reply].map((part) =>
      tokens(JSON.stringify(part)),
    ) as [number, number];
    const unit = 'tokens';
    return [
      {
        name: 'tools/list',
        value: tokens(JSON.stringify({ tools })),
        target: 4000,
        unit,
        detail: `${tools.length} tools`,
      },
      {
        name: 'Tree',
        value: tokens(tree.text),
        target: 1817 + UNLUCKY_REVISION,
        unit,
        detail: `${tree.text.split('\n').length - 1} nodes, one page`,
      },
      {
        name: 'get of a Label node',
        value: tokens(node.text),
        target: 58 + UNLUCKY_REVISION,
        unit,
        detail: '',
      },
      {
        name: 'Menu',
        value: sent + received,
        target: 449 + 2 * UNLUCKY_REVISION,
        unit,
        detail: `1 call, ${reply.verification.status}: ${sent} in, ${received} out`,
      },
    ];
  } finally {
    await served.close();
  }
}

/** The menu in an open scene of the simulator, saving and reading back included. */
export async function editorMessages(): Promise<Row[]> {
  const creator = await startCreator();
  try {
    const document = 'db://assets/A.scene';
    await newScene(creator, document);
    await creator.ok('scene_control.open', { document });
    const { revision } = await creator.ok('scene_query.tree', { document, format: 'json' });
    await creator.sim.resetMessages();
    const reply = await creator.ok('scene_edit.apply', {
      document,
      parent: 'Canvas',
      spec: menuSpec(),
      expectedRevisions: { [document]: revision },
    });
    const { length } = await creator.sim.messages();
    return [
      {
        name: 'Menu in the editor',
        value: length,
        target: 72,
        unit: 'messages',
        detail: `simulator, ${reply.verification.status}`,
      },
    ];
  } finally {
    await creator.close();
  }
}
