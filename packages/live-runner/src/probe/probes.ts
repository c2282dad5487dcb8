import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ProbeReplies } from './exchange';
import { PREFAB, type ProbedEditor, Prober, SCENE, SETTLE } from './prober';
import { probeSwitches } from './switches';

async function probeAssets(prober: Prober): Promise<void> {
  const { assets, project } = prober;
  const image = 'db://assets/textures/coin.png';
  const level = readFileSync(join(project, 'assets', 'scenes', 'Level.scene'), 'utf8');
  await prober.note('create-asset', () => assets('create-asset', SCENE, level));
  await prober.note('copy-asset', () => assets('copy-asset', 'db://assets/prefabs/Coin.prefab', PREFAB));
  await prober.note('query-asset-info of an image', () => assets('query-asset-info', image));
  await prober.note('query-asset-info of nothing', () => assets('query-asset-info', 'db://assets/none.txt'));
  await prober.note('query-uuid of nothing', () => assets('query-uuid', 'db://assets/none.txt'));
  const fileOf = (name: string): string => join(project, 'assets', name);
  await prober.note('the meta of a new image', async () => {
    writeFileSync(fileOf('probe.png'), readFileSync(fileOf('textures/player.png')));
    await assets('refresh-asset', 'db://assets/probe.png');
    return assets('query-asset-meta', await prober.imported('db://assets/probe.png'));
  });
  for (const [name, content] of [
    ['bytes.bin', Buffer.from('ab')],
    ['lines.txt', 'a\r\nb'],
    ['Template.ts', "export const name = '<%Name%>';"],
  ] as const) {
    await prober.note(`what create-asset makes of ${name}`, async () => {
      await assets('create-asset', `db://assets/${name}`, content);
      await prober.imported(`db://assets/${name}`);
      return readFileSync(fileOf(name), 'utf8');
    });
  }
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
    const id = await scene('begin-recording', node.uuid, { auto: false });
    await prober.set(node, '__comps__.2.isAlignLeft', 'Boolean', true);
    await scene('end-recording', id);
    return { dirty: await scene('query-dirty'), components: await prober.saved('Probe') };
  });
  await prober.note('create-component of a camera and of colliders', async () => {
    await prober.create('Adjusted', 'cc.Camera', 'cc.BoxCollider2D', 'cc.CircleCollider2D');
    return prober.saved('Adjusted');
  });
  await prober.note('move-array-element', async () => {
    await scene('move-array-element', { uuid: canvas.uuid, path: 'children', target: 0, offset: 2 });
    return (await prober.find('Canvas')).children.map(({ name }) => name);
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
  await prober.note('close-scene in prefab mode', () => prober.closePrefab());
  await prober.note('query-dirty after prefab mode', () => scene('query-dirty'));
  await scene('save-scene');
}

/** The same messages for any editor, on copies of the fixture's documents. None should raise a dialog. */
export async function runProbes(editor: ProbedEditor): Promise<ProbeReplies> {
  const prober = new Prober(editor);
  await prober.note('the probes ran to their end', async () => {
    await prober.until('a scene', () => prober.scene('query-is-ready'));
    await probeAssets(prober);
    await prober.open(SCENE);
    for (const probe of [probeReads, probeWrites, probePrefabs, probeSwitches]) await probe(prober);
    return true;
  });
  return prober.replies;
}
