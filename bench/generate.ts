import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { metaText, newMeta } from '@cocos-mcp/project-model/assets';
import { fileOf, write } from '../test-support/documents';
import { inProcess } from '../test-support/in-process';
import { copyFixture } from '../test-support/projects';

export const BIG = 'db://assets/scenes/Big.scene';
export const MENU = 'db://assets/scenes/Menu.scene';
export const LEVEL = 'db://assets/scenes/Level.scene';
const NODES_PER_PANEL = 100;
const ASSETS_PER_FOLDER = 100;

export interface Size {
  name: string;
  nodes: number;
  assets: number;
  projects: number;
}

export const SMALL: Size = { name: 'small', nodes: 100, assets: 0, projects: 1 };
export const USUAL: Size = { name: 'usual', nodes: 2000, assets: 5000, projects: 2 };
export const TENFOLD: Size = { name: 'tenfold', nodes: 20_000, assets: 50_000, projects: 20 };

/** Creates each list of specs in a scene, which is made if need be. */
export async function addScene(
  root: string,
  document: string,
  calls: object[][],
  parent: string = 'Canvas',
): Promise<void> {
  const agent = inProcess(root);
  if (!existsSync(fileOf(root, document))) await agent.ok('scene_control.create', { document });
  for (const specs of calls) {
    const ops = specs.map((spec) => ({ op: 'create', parent, spec }));
    const { isError, text } = await write(agent, 'scene_edit.batch', document, { ops });
    if (isError) throw new Error(text);
  }
}

/** `Canvas/Panel<p>/Item<i>`, alternately with a Label and a Sprite. */
export function addPanels(root: string, document: string, nodes: number): Promise<void> {
  const item = (i: number): object => ({
    name: `Item${i}`,
    position: [i * 4 - 200, i - 50, 0],
    components:
      i % 2 === 0
        ? { Label: { string: `Text ${i}` } }
        : { Sprite: { spriteFrame: 'db://assets/textures/coin.png' } },
  });
  const panels = Array.from({ length: Math.round(nodes / NODES_PER_PANEL) }, (_, p) => ({
    name: `Panel${p}`,
    children: Array.from({ length: NODES_PER_PANEL - 1 }, (_, i) => item(i)),
  }));
  const calls = Array.from({ length: Math.ceil(panels.length / 50) }, (_, call) =>
    panels.slice(call * 50, call * 50 + 50),
  );
  return addScene(root, document, calls);
}

/** `Canvas/Row<i>`: a prefab that holds three instances of another, and has ten nodes in all. */
export function addInstances(root: string, document: string, count: number): Promise<void> {
  const prefab = 'db://assets/prefabs/CoinRow.prefab';
  return addScene(root, document, [Array.from({ length: count }, (_, i) => ({ name: `Row${i}`, prefab }))]);
}

/** Of every 100 assets, 70 are images, 18 JSON files, 10 prefabs and 2 scripts. */
function addAssets(root: string, count: number): void {
  const read = (path: string): Buffer => readFileSync(join(root, 'assets', path));
  const [image, imageMeta, prefab] = [
    read('textures/gem.png'),
    String(read('textures/gem.png.meta')),
    read('prefabs/HudButton.prefab'),
  ];
  const put = (path: string, content: string | Buffer | null, meta: string): void => {
    if (content === null) mkdirSync(path);
    else writeFileSync(path, content);
    writeFileSync(`${path}.meta`, meta);
  };
  for (let index = 0; index < count; index++) {
    const folder = join(root, 'assets', `pack${Math.floor(index / ASSETS_PER_FOLDER)}`);
    const [place, name] = [index % ASSETS_PER_FOLDER, `Asset${index}`];
    const meta = (importer: string): string => metaText(newMeta(importer, name));
    if (place === 0) put(folder, null, meta('directory'));
    if (place < 70)
      put(join(folder, `${name}.png`), image, imageMeta.replaceAll(JSON.parse(imageMeta).uuid, randomUUID()));
    else if (place < 88) put(join(folder, `${name}.json`), `{"level":${index}}`, meta('json'));
    else if (place < 98) put(join(folder, `${name}.prefab`), prefab, meta('prefab'));
    else put(join(folder, `${name}.ts`), script(name), meta('typescript'));
  }
}

function script(name: string): string {
  return `import { _decorator, Component } from 'cc';
const { ccclass, property } = _decorator;

@ccclass('${name}')
export class ${name} extends Component {
  @property
  speed = 1;
}
`;
}

/** The fixture game, grown to a size. */
export async function generateProject({ nodes, assets }: Size): Promise<string> {
  const root = copyFixture({ newId: true });
  await addPanels(root, BIG, nodes);
  addAssets(root, assets);
  return root;
}

/** One project of the size, then as many copies of the fixture as make up its number of projects. */
export async function generateProjects(size: Size): Promise<string[]> {
  return [
    await generateProject(size),
    ...Array.from({ length: size.projects - 1 }, () => copyFixture({ newId: true })),
  ];
}
