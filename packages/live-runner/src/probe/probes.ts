import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ProbeReplies } from './exchange';

export type Request = (target: string, message: string, ...args: unknown[]) => Promise<unknown>;

interface TreeNode {
  uuid: string;
  name: string;
  prefab: { state: number };
  children: TreeNode[];
  components: { type: string; value: string }[];
}

const SCENE = 'db://assets/Probe.scene';
const PREFAB = 'db://assets/ProbeCoin.prefab';
const PATIENCE = 20_000;
/** Long enough for what follows a reply: a frame, a tree update. */
const SETTLE = 150;
const ID =
  /(?<![\w+/])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{2}[A-Za-z0-9+/]{20})(?![\w+/])/g;
/** Words for people, which change with the editor's language. */
const WORDING = new Set(['tooltip', 'displayName', 'displayOrder', 'editor', 'group', 'groups']);

/** Sends messages and notes what comes back, with ids and this project's folder made alike everywhere. */
class Prober {
  readonly replies: ProbeReplies = {};

  constructor(
    private readonly request: Request,
    readonly project: string,
  ) {}

  async send<Reply>(target: string, message: string, ...args: unknown[]): Promise<Reply> {
    const late = sleep(PATIENCE, undefined, { ref: false }).then(() => {
      throw new Error(`${target} ${message} gave no answer`);
    });
    return (await Promise.race([this.request(target, message, ...args), late])) as Reply;
  }

  scene = <Reply>(message: string, ...args: unknown[]): Promise<Reply> =>
    this.send('scene', message, ...args);
  assets = <Reply>(message: string, ...args: unknown[]): Promise<Reply> =>
    this.send('asset-db', message, ...args);

  async note(name: string, work: () => Promise<unknown>): Promise<void> {
    const reply = await work().catch((error: Error) => ({ rejected: error.message }));
    const alike = (key: string, value: unknown): unknown => {
      if (WORDING.has(key)) return undefined;
      return typeof value === 'string'
        ? value.replaceAll(this.project, '<project>').replace(ID, '<id>')
        : value;
    };
    this.replies[name] = reply === undefined ? '<undefined>' : JSON.parse(JSON.stringify(reply, alike));
  }

  async until(what: string, isSo: () => Promise<unknown>): Promise<void> {
    for (const giveUp = Date.now() + PATIENCE; !(await isSo().catch(() => false)); await sleep(50)) {
      if (Date.now() > giveUp) throw new Error(`Gave up waiting for ${what}`);
    }
  }

  async imported(url: string): Promise<string> {
    await this.until(
      url,
      async () => (await this.assets<{ imported: boolean }>('query-asset-info', url)).imported,
    );
    return this.assets('query-uuid', url);
  }

  async open(url: string): Promise<void> {
    const uuid = await this.imported(url);
    await this.assets('open-asset', uuid);
    await this.until(
      url,
      async () => (await this.scene('query-current-scene')) === uuid && this.scene('query-is-ready'),
    );
  }

  /** The first node of this name, once the editor has caught up. */
  async find(name: string): Promise<TreeNode> {
    await sleep(SETTLE);
    const all = (node: TreeNode): TreeNode[] => [node, ...node.children.flatMap(all)];
    const found = all(await this.scene<TreeNode>('query-node-tree')).find((node) => node.name === name);
    if (!found) throw new Error(`There is no node ${name}`);
    return found;
  }

  set(node: TreeNode, path: string, type: string, value: unknown): Promise<unknown> {
    return this.scene('set-property', { uuid: node.uuid, path, dump: { type, value } });
  }

  /** What a save would write of a node's components. */
  async saved(name: string): Promise<unknown> {
    const elements = JSON.parse(await this.scene('getdata-prefab', (await this.find(name)).uuid)) as object[];
    return elements.filter((element) => 'node' in element);
  }
}

async function probeAssets(prober: Prober): Promise<void> {
  const { assets, project } = prober;
  const image = 'db://assets/textures/coin.png';
  const level = readFileSync(join(project, 'assets', 'scenes', 'Level.scene'), 'utf8');
  await prober.note('create-asset', () => assets('create-asset', SCENE, level));
  await prober.note('copy-asset', () => assets('copy-asset', 'db://assets/prefabs/Coin.prefab', PREFAB));
  await prober.note('query-asset-info of an image', () => assets('query-asset-info', image));
  await prober.note('query-asset-info of nothing', () => assets('query-asset-info', 'db://assets/none.txt'));
  await prober.note('query-uuid of nothing', () => assets('query-uuid', 'db://assets/none.txt'));
  await prober.note('the meta of a new image', async () => {
    await assets(
      'create-asset',
      'db://assets/probe.png',
      readFileSync(join(project, 'assets', 'textures', 'player.png')),
    );
    return assets('query-asset-meta', await prober.imported('db://assets/probe.png'));
  });
  await prober.note('a message that does not exist', () => assets('read-asset', image));
  await prober.note('query-config', () =>
    prober.send('project', 'query-config', 'project', 'general.designResolution'),
  );
}

async function probeReads(prober: Prober): Promise<void> {
  const { scene } = prober;
  for (const message of [
    'query-scene-mode',
    'query-dirty',
    'query-current-scene',
    'multi-is-multi-edit-mode',
  ]) {
    await prober.note(message, () => scene(message));
  }
  await prober.note('query-scene-json', async () => JSON.parse(await scene('query-scene-json')));
  await prober.note('query-node-tree of an instance', () => prober.find('BonusCoin'));
  for (const name of ['Score', 'Player', 'BonusCoin']) {
    await prober.note(`query-node of ${name}`, async () =>
      scene('query-node', (await prober.find(name)).uuid),
    );
  }
  await prober.note('query-node of nothing', () => scene('query-node', 'none'));
}

async function probeWrites(prober: Prober): Promise<void> {
  const { scene } = prober;
  const canvas = await prober.find('Canvas');
  await prober.note('create-node', async () => {
    await scene('create-node', { parent: canvas.uuid, name: 'Probe' });
    return prober.find('Probe');
  });
  const node = await prober.find('Probe');
  await prober.note('create-component', async () => {
    for (const component of ['Sprite', 'cc.Label', 'cc.Widget'])
      await scene('create-component', { uuid: node.uuid, component });
    return prober.saved('Probe');
  });
  await scene('save-scene');
  await prober.note('set-property with a wrong path', () =>
    prober.set(node, '__comps__.1.strnig', 'String', 'a'),
  );
  await prober.note('set-property without a recording', async () => [
    await prober.set(node, '__comps__.1.string', 'String', 'a'),
    await scene('query-dirty'),
  ]);
  // The Label resizes a frame later, and the Widget's margin depends on that size.
  await sleep(SETTLE);
  await prober.note('set-property in a recording', async () => {
    const id = await scene('begin-recording', node.uuid);
    await prober.set(node, '__comps__.2.isAlignLeft', 'Boolean', true);
    await scene('end-recording', id);
    return { dirty: await scene('query-dirty'), components: await prober.saved('Probe') };
  });
  await prober.note('set-parent', async () =>
    scene('set-parent', { parent: (await prober.find('HUD')).uuid, uuids: [node.uuid] }),
  );
  await prober.note('duplicate-node', async () => [
    await scene('duplicate-node', node.uuid),
    (await prober.find('Probe-001')).name,
  ]);
}

async function probePrefabs(prober: Prober): Promise<void> {
  const { scene } = prober;
  const options = { parent: (await prober.find('Canvas')).uuid, assetUuid: await prober.imported(PREFAB) };
  for (const [name, type] of [['Loose'], ['Linked', 'cc.Prefab']] as const) {
    await prober.note(`create-node of a prefab, ${name.toLowerCase()}`, async () => {
      await scene('create-node', { ...options, name, type });
      return (await prober.find(name)).prefab;
    });
  }
  await prober.note('restore-prefab as typed', async () =>
    scene('restore-prefab', { uuid: (await prober.find('Linked')).uuid }),
  );
  await prober.note('apply-prefab', async () => scene('apply-prefab', (await prober.find('Linked')).uuid));
  await prober.note('create-prefab', async () => {
    const { uuid } = await prober.find('Loose');
    const reply = await scene('create-prefab', uuid, 'db://assets/ProbeMade.prefab');
    await prober.imported('db://assets/ProbeMade.prefab');
    return { reply, sameNode: (await prober.find('ProbeMade')).uuid === uuid };
  });
  await prober.note('save-scene', () => scene('save-scene'));
  await prober.open(PREFAB);
  await prober.note('query-node-tree in prefab mode', () => scene('query-node-tree'));
  await prober.note('getdata-prefab', async () =>
    JSON.parse(await scene('getdata-prefab', (await prober.find('ProbeCoin')).uuid)),
  );
  await prober.note('close-scene in prefab mode', () => scene('close-scene'));
  await prober.until('the scene', async () => (await scene('query-scene-mode')) === 'general');
  await prober.note('query-dirty after prefab mode', () => scene('query-dirty'));
  await scene('save-scene');
}

/** The same messages for any editor, on copies of the fixture's documents. None should raise a dialog. */
export async function runProbes(request: Request, project: string): Promise<ProbeReplies> {
  const prober = new Prober(request, project);
  await prober.note('the probes ran to their end', async () => {
    await prober.until('a scene', () => prober.scene('query-is-ready'));
    await probeAssets(prober);
    await prober.open(SCENE);
    for (const probe of [probeReads, probeWrites, probePrefabs]) await probe(prober);
    return true;
  });
  return prober.replies;
}
