import { setTimeout as sleep } from 'node:timers/promises';
import type { ProbeReplies } from './exchange';

/** The part of Creator's `Editor` that the probes use. */
export interface ProbedEditor {
  Project: { path: string };
  Message: { request(target: string, message: string, ...args: unknown[]): Promise<unknown> };
  Profile: {
    getProject(name: string, key: string): Promise<unknown>;
    setProject(name: string, key: string, value: unknown): Promise<void>;
  };
  Selection: { getSelected(type: string): string[] };
}

export interface TreeNode {
  uuid: string;
  name: string;
  prefab: { state: number };
  children: TreeNode[];
  components: { type: string; value: string }[];
}

export const SCENE = 'db://assets/Probe.scene';
export const PREFAB = 'db://assets/ProbeCoin.prefab';
const PATIENCE = 20_000;
/** Long enough for what follows a reply: a frame, a tree update. */
export const SETTLE = 150;
const ID =
  /(?<![\w+/])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{2}[A-Za-z0-9+/]{20})(?![\w+/])/g;
/** Words for people, which change with the editor's language. */
const WORDING = new Set(['tooltip', 'displayName', 'displayOrder', 'editor', 'group', 'groups']);

/** Sends messages and notes what comes back, with ids and this project's folder made alike everywhere. */
export class Prober {
  readonly replies: ProbeReplies = {};

  readonly project: string;

  constructor(readonly editor: ProbedEditor) {
    this.project = editor.Project.path;
  }

  async send<Reply>(target: string, message: string, ...args: unknown[]): Promise<Reply> {
    const late = sleep(PATIENCE, undefined, { ref: false }).then(() => {
      throw new Error(`${target} ${message} gave no answer`);
    });
    return (await Promise.race([this.editor.Message.request(target, message, ...args), late])) as Reply;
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

  async until(what: string, isSo: () => Promise<unknown>, patience: number = PATIENCE): Promise<void> {
    for (const giveUp = Date.now() + patience; !(await isSo().catch(() => false)); await sleep(50)) {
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
    const isShown = async (): Promise<boolean> =>
      url.endsWith('.prefab')
        ? (await this.scene('query-scene-mode')) === 'prefab'
        : (await this.scene('query-current-scene')) === uuid;
    await this.until(url, async () => (await isShown()) && this.scene('query-is-ready'));
    await sleep(SETTLE);
  }

  /** Leaves prefab mode. */
  async closePrefab(): Promise<unknown> {
    const reply = await this.scene('close-scene');
    await this.until('the scene', async () => (await this.scene('query-scene-mode')) === 'general');
    return reply;
  }

  /** Saves the document in front, and waits for its import. */
  async save(url: string): Promise<void> {
    await this.scene('save-scene');
    await sleep(SETTLE);
    await this.imported(url);
  }

  /** A new node under the Canvas, with these components. */
  async create(name: string, ...components: string[]): Promise<TreeNode> {
    await this.scene('create-node', { parent: (await this.find('Canvas')).uuid, name });
    const { uuid } = await this.find(name);
    for (const component of components) await this.scene('create-component', { uuid, component });
    return this.find(name);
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
  async saved(name: string): Promise<Record<string, unknown>[]> {
    const elements = JSON.parse(await this.scene('getdata-prefab', (await this.find(name)).uuid)) as Record<
      string,
      unknown
    >[];
    return elements.filter((element) => 'node' in element);
  }
}
