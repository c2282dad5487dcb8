import type { Engine } from '../engine';
import type { WatchChange } from '../facts';
import { Failure, unsupported } from '../failure';
import { callTool, hasTool } from '../tools';
import { follow, plain, same } from '../values';

/** These may come right on a later frame: things are spawned, and destroyed. */
const ABSENT = ['NODE_NOT_FOUND', 'COMPONENT_NOT_FOUND', 'UNKNOWN_PROPERTY'];

/** One watched value, `NODE:a.b` or `tool().a.b`, and its history. */
export class Watch {
  readonly changes: WatchChange[] = [];
  /** Why the value was absent, until it first exists. */
  absence?: Failure;
  existed = false;
  private readonly tool?: string;
  private readonly node: string;
  private readonly path: string[];

  constructor(
    private readonly engine: Engine,
    readonly name: string,
  ) {
    const [, tool, node = '', path = ''] = /^(?:([\w-]+)\(\)(?=$|[.[][^:]*$)|(.+):)(.*)$/s.exec(name) ?? [];
    if (tool === undefined && !(node && path)) {
      throw new Failure(
        'INVALID_ARGUMENT',
        `Cannot watch "${name}".`,
        'Write Canvas/Player:position.x, Canvas/Score:Label.string or some_tool().field.',
      );
    }
    if (tool === undefined && !engine.read) throw unsupported('nodes in watch: use some_tool().field');
    this.tool = tool;
    this.node = node;
    this.path = path.split(/[.[\]]/).filter(Boolean);
  }

  get latest(): unknown {
    return this.changes[this.changes.length - 1]?.[1];
  }

  async sample(frame: number): Promise<void> {
    let value: unknown;
    try {
      value = plain(await this.read(), { round: true, simplify: this.engine.simplify });
      this.existed ||= value !== undefined;
    } catch (error) {
      const undefinedTool = this.tool !== undefined && !hasTool(this.tool);
      if (!(error instanceof Failure && (undefinedTool || ABSENT.includes(error.code)))) throw error;
      this.absence = error;
    }
    if (this.changes.length === 0 || !same(value, this.latest)) this.changes.push([frame, value]);
  }

  private async read(): Promise<unknown> {
    if (this.tool === undefined) return this.engine.read?.(this.node, this.path);
    return follow(await callTool(this.tool), this.path, `${this.tool}()`);
  }
}
