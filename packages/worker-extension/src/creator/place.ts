import { isDeepStrictEqual } from 'node:util';
import { append } from '@cocos-mcp/project-model';
import type { Channel } from './channel';
import type { EditorView } from './editor-view';
import type { LiveNode } from './messages';

/**
 * Each node's uuid by its route. Uuids change when a prefab is reopened or an instance is rebuilt. A route counts
 * namesakes, so that one of them never stands in for another that was deleted.
 */
function uuidsByRoute(node: LiveNode, route = '', into = new Map<string, string>()): Map<string, string> {
  into.set(route, node.uuid);
  const byName = new Map<string, LiveNode[]>();
  for (const child of node.children ?? []) append(byName, child.name, child);
  for (const [name, namesakes] of byName) {
    for (const [index, child] of namesakes.entries())
      uuidsByRoute(child, `${route}/${name} ${index} of ${namesakes.length}`, into);
  }
  return into;
}

/** Where the person is during one write: their documents, and the selection that they last made. */
export class Place {
  /** The document in front comes first. Empty between writes. */
  private documents: string[] = [];
  /** What we last brought to the front. Anything else there is the person's doing. */
  private shown: string | undefined;
  private selection: { uuid: string; route?: string }[] = [];
  /** What Creator has selected because of us: the newest node, or nothing after a switch. */
  private imposed: string[] | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly view: EditorView,
  ) {}

  async remember(): Promise<void> {
    this.documents = await this.stack();
    this.shown = this.documents[0];
    this.selection = [];
    this.imposed = undefined;
    await this.noteSelection();
  }

  forget(): void {
    this.documents = [];
  }

  /** The documents to open, in order, to be back. None when the person has gone elsewhere by themselves. */
  async wayBack(): Promise<string[]> {
    const now = await this.stack();
    return now[0] !== this.shown || isDeepStrictEqual(now, this.documents)
      ? []
      : [...this.documents].reverse();
  }

  async leaving(): Promise<void> {
    await this.noteSelection();
    this.imposed = [];
  }

  arrived(uuid: string | undefined): void {
    this.shown = uuid;
  }

  created(uuid: string): void {
    this.imposed = [uuid];
  }

  /** To be called before each message that can change the selection. */
  async noteSelection(): Promise<void> {
    if (!(await this.isThere())) return;
    const selected = await this.channel.editor.selected('node');
    const known = this.selection.map(({ uuid }) => uuid);
    if (isDeepStrictEqual(selected, known) || isDeepStrictEqual(selected, this.imposed)) return;
    const routes = new Map([...(await this.readRoutes())].map(([route, uuid]) => [uuid, route]));
    // Creator drops the nodes that it has rebuilt from the selection.
    const surviving = known.filter((uuid) => routes.has(uuid));
    if (isDeepStrictEqual(selected, surviving)) return;
    this.selection = selected.map((uuid) => ({ uuid, route: routes.get(uuid) }));
  }

  async restoreSelection(): Promise<void> {
    await this.noteSelection();
    if (!(await this.isThere())) return;
    const routes = this.selection.length > 0 ? await this.readRoutes() : new Map<string, string>();
    const present = new Set(routes.values());
    const wanted = this.selection.flatMap(({ uuid, route = '/' }) =>
      present.has(uuid) ? uuid : (routes.get(route) ?? []),
    );
    const { editor } = this.channel;
    if (!isDeepStrictEqual(await editor.selected('node'), wanted)) await editor.selectNodes(wanted);
  }

  /** The document in front, then the scene behind it. */
  private async stack(): Promise<string[]> {
    const { active, mode } = await this.view.state();
    if (mode !== 'prefab') return active ? [active] : [];
    return (await this.view.held()).filter(({ place }) => place !== 'tab').map(({ uuid }) => uuid);
  }

  private async isThere(): Promise<boolean> {
    const [front] = this.documents;
    return front !== undefined && (await this.view.state()).active === front;
  }

  private async readRoutes(): Promise<Map<string, string>> {
    const tree = await this.channel.ask('scene/query-node-tree');
    return tree ? uuidsByRoute(tree) : new Map();
  }
}
