// Each answer is held to the game's files, read here without the product.
import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Agent } from '../test-support/agent';
import { GAMES } from '../test-support/games';
import { type Job, measure } from './job';
import type { Row } from './row';

function filesOf(root: string, ending: RegExp): { name: string; text: string }[] {
  return readdirSync(join(root, 'assets'), { recursive: true, encoding: 'utf8' })
    .filter((path) => ending.test(path))
    .map((path) => ({ name: basename(path), text: readFileSync(join(root, 'assets', path), 'utf8') }));
}

const learn: Job = {
  name: 'Learn an unknown game',
  games: ['cocos-creator-tank-war'],
  target: { calls: 4, tokens: 3000 },
  async run({ paid, root }) {
    const { documents, startScene } = await paid('project_query.overview');
    const entryOf = (name: string) => documents.find(({ document }) => document.endsWith(`/${name}`));
    assert.match(startScene, /menu\.scene$/);
    for (const { name, text } of filesOf(root, /\.ts$/)) {
      for (const [index, line] of text.split('\n').entries()) {
        const scene = /^\s*director\.loadScene\("(\w+)"/.exec(line)?.[1];
        if (scene) assert(entryOf(`${scene}.scene`).loadedBy.includes(`${name}:${index + 1}`), line);
      }
    }
    const prefabs = filesOf(root, /\.prefab\.meta$/);
    for (const scene of filesOf(root, /\.scene$/)) {
      const { holds = [], instances = [] } = entryOf(scene.name);
      const held = prefabs.filter(({ text }) => scene.text.includes(JSON.parse(text).uuid));
      assert.deepEqual(
        new Set([...holds, ...instances].join(' ').match(/[\w-]+\.prefab/g)),
        new Set(held.map(({ name }) => name.replace('.meta', ''))),
      );
    }
    // Play asks a server to start the game, which only the script tells.
    const [, script, line] = /playBtn: (\S+):(\d+)/.exec(entryOf('room.scene').buttons.join('\n')) ?? [];
    const { text } = await paid('asset_query.read', { asset: `db://assets/script/${script}` });
    assert.match(text.split('\n')[Number(line) - 1], /playBtn.*CLICK/);
  },
};

const findHeavy: Job = {
  name: 'Find what makes a 3D scene heavy',
  games: ['Test_PA'],
  target: { calls: 1, tokens: 1000 },
  async run({ paid, root }) {
    const document = 'db://assets/Game/Scene/Test.scene';
    const { heaviest, textures } = await paid('scene_query.stats', { document });
    const bytesOf = (url: string): Buffer => readFileSync(join(root, url.slice('db://'.length)));
    // Creator's import counts a mesh's triangles in the model's meta.
    const meshes = filesOf(root, /\.fbx\.meta$/i).flatMap(({ name, text }) =>
      Object.values<{ name: string; uuid: string; userData: { triangleCount?: number } }>(
        JSON.parse(text).subMetas,
      ).map((part) => ({
        ending: `/${name.replace('.meta', '')}/${part.name}`,
        uuid: part.uuid,
        triangles: part.userData.triangleCount ?? 0,
      })),
    );
    for (const { mesh, each } of heaviest)
      assert.equal(each, meshes.find(({ ending }) => mesh.endsWith(ending))?.triangles, mesh);
    const named = meshes.filter(({ uuid }) => bytesOf(document).includes(uuid));
    const largest = Math.max(...named.map(({ triangles }) => triangles));
    assert(heaviest.some(({ each }) => each === largest));
    assert(textures.length > 0);
    for (const { image, size } of textures)
      assert.deepEqual(
        size,
        [16, 20].map((at) => bytesOf(image).readUInt32BE(at)),
        image,
      );
  },
};

const FONT = 'LilitaOne-Regular.ttf';

const swapFont: Job = {
  name: 'List texts, swap a font, find overflows',
  games: ['FarmLinker', 'MyCocosGame'],
  target: { calls: 5, tokens: 7000 },
  async run({ paid, free, root }) {
    for (const name of [FONT, `${FONT}.meta`])
      copyFileSync(join(GAMES, 'MyCocosGame/assets/fonts', name), join(root, 'assets', name));
    // No text of the game overflows in this font, so one is added that does.
    const document = 'db://assets/Tight.scene';
    const Label = {
      string: 'lllllllllllllllllllllllllllll',
      fontSize: 40,
      overflow: 'CLAMP',
      enableWrapText: false,
    };
    const { revisions: expectedRevisions } = await free('scene_control.create', { document, template: '2d' });
    const spec = { name: 'Tight', size: [280, 60], components: { Label } };
    await free('scene_edit.apply', { document, parent: 'Canvas', spec, expectedRevisions });
    const overflows = async (call: Agent['ok'], cursor?: string): Promise<string[]> => {
      const page = await call('project_query.check', { cursor });
      const nodes = page.problems.filter(({ kind }) => kind === 'text_overflow').map(({ node }) => node);
      return page.cursor ? [...nodes, ...(await overflows(call, page.cursor))] : nodes;
    };
    const labels = () =>
      filesOf(root, /\.(scene|prefab)$/)
        .flatMap(({ text }) => JSON.parse(text))
        .filter(({ __type__ }) => __type__ === 'cc.Label');

    const { counts, cursor } = await paid('scene_query.find', {
      component: 'Label',
      select: ['string'],
      count: true,
    });
    const texts = new Set(counts.map(({ values }) => values.string));
    assert.deepEqual([cursor, labels().filter(({ _string }) => !texts.has(_string))], [undefined, []]);

    const before = await overflows(paid);
    const ops = [{ op: 'set', components: { Label: { font: `db://assets/${FONT}` } } }];
    const swap = { find: { component: 'Label' }, ops };
    const { revisions } = await paid('scene_edit.bulk', { ...swap, dryRun: true });
    const { warnings } = await paid('scene_edit.bulk', { ...swap, expectedRevisions: revisions });
    const { uuid } = JSON.parse(readFileSync(join(root, 'assets', `${FONT}.meta`), 'utf8'));
    assert.deepEqual(new Set(labels().map(({ _font }) => _font?.__uuid__)), new Set([uuid]));

    const warned = warnings.flatMap(
      (text) => /^(.*) cannot be seen properly \(text_overflow/.exec(text)?.[1] ?? [],
    );
    assert.deepEqual([warned, [...before, ...warned]], [['Canvas/Tight'], await overflows(free)]);
  },
};

const rename: Job = {
  name: 'Rename a class, its file and two fields',
  games: ['MyCocosGame'],
  target: { calls: 6, tokens: 1500 },
  async run({ paid, root }) {
    const [from, to, asset] = ['GameManager', 'Referee', 'db://assets/scripts/GameManager.ts'];
    const fields = { startScreen: 'titleScreen', scoreLbl: 'scoreLabel' };
    const saved = () => filesOf(root, /\.(scene|prefab)$/).map(({ text }) => JSON.parse(text));
    const before = JSON.stringify(saved());

    let revisions = { [asset]: (await paid('asset_query.info', { asset })).revision };
    const members = Object.entries(fields).map(([member, name]) => ({ class: to, member, to: name }));
    for (const names of [{ class: from, to }, ...members])
      ({ revisions } = await paid('project_edit.rename', { ...names, expectedRevisions: revisions }));
    assert.deepEqual((await paid('project_query.check')).problems, []);
    assert.equal((await paid('project_query.diagnostics')).status, 'clean');

    const expected = before.replace(/"(\w+)":/g, (key, name) =>
      Object.hasOwn(fields, name) ? `"${fields[name]}":` : key,
    );
    assert.notEqual(expected, before);
    assert.deepEqual(saved(), JSON.parse(expected));
    const scripts = filesOf(root, /\.ts$/);
    assert.match(
      scripts.find(({ name }) => name === `${to}.ts`)?.text ?? '',
      new RegExp(`ccclass\\(.${to}.\\)`),
    );
  },
};

const JOBS = [learn, findHeavy, swapFont, rename];

export async function jobs(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const job of JOBS) rows.push(...(await measure(job)));
  return rows;
}
