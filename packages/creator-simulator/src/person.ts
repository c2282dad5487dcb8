import { type Bag, isBag, valueAt } from './bag';
import { deliver } from './editor/bus';
import { settled } from './editor/clock';
import { answerDialog } from './editor/dialogs';
import { Selection } from './editor/selection';
import { classes } from './scene/classes';
import { dumpNode } from './scene/dump';
import { type LiveNode, lineage, visibleChildren } from './scene/objects';
import type { Stage } from './services/stage';

/** What someone at the editor does. Each edit is an undo step, so it leaves the document dirty. */
export class Person {
  constructor(private readonly stage: Stage) {}

  /** A path starts below a scene's root, and with a prefab's. The empty path is the root. */
  uuidOf(path: string): string {
    return this.nodeAt(path)._id;
  }

  /** Opens a scene, or a prefab in prefab mode. */
  async open(url: string): Promise<void> {
    await deliver('asset-db', 'open-asset', url);
    await settled();
  }

  async close(): Promise<void> {
    await this.stage.close(this.stage.current);
    await settled();
  }

  async save(): Promise<void> {
    await deliver('scene', 'save-scene');
    await settled();
  }

  select(...paths: string[]): void {
    Selection.update(
      'node',
      paths.map((path) => this.uuidOf(path)),
    );
  }

  /** By the same paths. A node that is gone is left out. */
  selected(): string[] {
    const { current } = this.stage;
    const pathOf = (node: LiveNode): string =>
      lineage(node)
        .slice(0, lineage(node).indexOf(current.tree.root) + Number(current.isPrefab))
        .map(({ _name }) => _name)
        .reverse()
        .join('/');
    return Selection.getSelected('node')
      .flatMap((uuid) => current.node(uuid) ?? [])
      .map(pathOf);
  }

  /** The url of the document in front. */
  showing(): string | undefined {
    return this.stage.urlOf(this.stage.current);
  }

  /** The length of the undo history of the document in front. */
  undoSteps(): number {
    return this.stage.current.undoPosition;
  }

  /** `property` is a node's (`position`) or a component's (`Label.string`); `value` is as in a dump. */
  async set(path: string, property: string, value: unknown): Promise<void> {
    const node = this.nodeAt(path);
    const [, className, key = property] = /^(.+)\.([^.]+)$/.exec(property) ?? [];
    const id = className && (classes.named(className) ?? classes.named(`cc.${className}`))?.id;
    const index = node._components.findIndex((component) => component.__type__ === id);
    const shown = valueAt(
      dumpNode(node, this.stage.current),
      className ? ['__comps__', `${index}`, 'value', key] : [key],
    );
    if (!isBag(shown)) throw new Error(`${path} has no property ${property}`);
    const dump: Bag = { type: shown.type, isArray: shown.isArray, value };
    await this.step(node, 'set-property', {
      uuid: node._id,
      path: className ? `__comps__.${index}.${key}` : key,
      dump,
    });
  }

  async createNode(parentPath: string, name: string): Promise<void> {
    const parent = this.nodeAt(parentPath);
    await this.step(parent, 'create-node', { parent: parent._id, name });
  }

  async removeNode(path: string): Promise<void> {
    const node = this.nodeAt(path);
    await this.step(node._parent ?? node, 'remove-node', { uuid: node._id });
  }

  animate(on: boolean): void {
    this.stage.setOverlay(on ? 'animation' : undefined);
  }

  answerDialog(button: string): void {
    answerDialog(button);
  }

  private async step(recorded: LiveNode, message: string, options: Bag): Promise<void> {
    const id = await deliver('scene', 'begin-recording', recorded._id, { auto: false });
    await deliver('scene', message, options);
    await deliver('scene', 'end-recording', id);
    await settled();
  }

  private nodeAt(path: string): LiveNode {
    const { tree, isPrefab } = this.stage.current;
    let node: LiveNode | undefined = tree.root;
    for (const name of path
      .split('/')
      .filter(Boolean)
      .slice(isPrefab ? 1 : 0)) {
      node = node && visibleChildren(node).find((child) => child._name === name);
    }
    if (!node) throw new Error(`The open document has no node ${path}`);
    return node;
  }
}
