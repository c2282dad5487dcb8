import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { copyFixture } from './projects';
import { type SimulatorOptions, startSimulator } from './simulator';

export const MENU = 'db://assets/scenes/Menu.scene';
export const LEVEL = 'db://assets/scenes/Level.scene';
export const COIN = 'db://assets/prefabs/Coin.prefab';
export const ISLAND = 'db://assets/prefabs/Island.prefab';

interface Dump {
  type: string;
  value: Record<string, Dump> & { uuid: Dump & string };
  [key: string]: unknown;
}

export interface TreeNode {
  uuid: string;
  name: string;
  prefab: { state: number };
  children: TreeNode[];
  components: { type: string; value: string }[];
}

/** An extension that does, inside the editor, whatever a test asks of it. */
const PROBE = {
  'package.json': JSON.stringify({
    package_version: 2,
    name: 'probe',
    main: './main.js',
    contributions: {
      scene: { script: './scene.js' },
      messages: Object.fromEntries(
        Object.entries({ relay: 'relay', facts: 'facts', capture: 'capture', 'scene:ready': 'heard' }).map(
          ([message, method]) => [message, { methods: [method] }],
        ),
      ),
    },
  }),
  'main.js': `
    const facts = { loads: 0, heard: 0, electron: process.versions.electron };
    exports.load = async () => {
      facts.loads++;
      facts.readyAtFirstLoad ??= await Editor.Message.request('asset-db', 'query-ready');
    };
    exports.unload = () => require('fs').writeFileSync(Editor.Project.tmpDir + '/unloaded', '');
    exports.methods = {
      relay: (...args) => Editor.Message.request(...args),
      heard: () => facts.heard++,
      undeclared: () => 1,
      facts: () => ({ ...facts, logs: Editor.Logger.query(), selected: Editor.Selection.getSelected('node') }),
      async capture() {
        const { webContents } = require('electron').BrowserWindow.getAllWindows().at(-1);
        const find = "document.querySelector('dock-frame').shadowRoot.querySelector('panel-frame[name=scene]')";
        const rect = await webContents.executeJavaScript(find + '.getBoundingClientRect()');
        return (await webContents.capturePage(rect)).toPNG().length;
      },
    };`,
  'scene.js': `
    const scene = () => require('cc').director.getScene();
    exports.methods = {
      top: () => scene().children.map((node) => node.name),
      rename(path, name) {
        path.split('/').reduce((node, step) => node.getChildByName(step), scene()).name = name;
      },
    };`,
};

export function writeFiles(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** The simulator on a copy of the fixture game, with short forms of the common messages. */
export async function openEditor(options: SimulatorOptions = {}) {
  const root = copyFixture();
  writeFiles(join(root, 'extensions', 'probe'), PROBE);
  const sim = await startSimulator(root, options);
  const scene = <Reply = unknown>(message: string, ...args: unknown[]) =>
    sim.request<Reply>('scene', message, ...args);
  const db = <Reply = unknown>(message: string, ...args: unknown[]) =>
    sim.request<Reply>('asset-db', message, ...args);
  const id = (path: string) => sim.person.uuidOf(path);
  const node = async (path: string) =>
    scene<Record<string, Dump> & { __comps__: Dump[] }>('query-node', await id(path));
  const component = async (path: string, type: string) => {
    const { __comps__ } = await node(path);
    const index = __comps__.findIndex((one) => one.type === type);
    return { path: `__comps__.${index}`, uuid: __comps__[index]?.value.uuid.value, ...__comps__[index] };
  };
  return {
    root,
    sim,
    scene,
    db,
    id,
    node,
    component,
    tree: async (path = '') => scene<TreeNode>('query-node-tree', await id(path)),
    get: async (path: string, type: string, key: string): Promise<unknown> =>
      (await component(path, type)).value[key].value,
    set: async (path: string, type: string, key: string, dump: unknown) =>
      scene('set-property', {
        uuid: await id(path),
        path: type ? `${(await component(path, type)).path}.${key}` : key,
        dump,
      }),
    uuid: (url: string) => db<string>('query-uuid', url),
    read: (url: string) => readFileSync(join(root, url.slice('db://'.length)), 'utf8'),
    /** Opens a document afresh, dropping what was not saved. */
    async reopen(url: string) {
      for (const step of [() => sim.person.close(), () => sim.person.open(url)]) {
        while (await scene('query-dirty')) await scene('undo');
        await step();
      }
    },
    close: () => sim.quit(),
  };
}

export type Editor = Awaited<ReturnType<typeof openEditor>>;

export const names = (tree: TreeNode) => tree.children.map((child) => child.name);
export const types = (tree: TreeNode) => tree.components.map((one) => one.type);
export const text = (value: string) => ({ type: 'String', value });
