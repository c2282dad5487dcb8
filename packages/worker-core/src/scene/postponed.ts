import { Refusal } from '@cocos-mcp/contract';
import { nodeOf, type SceneNode, type SceneObject } from '@cocos-mcp/project-model/tree';

interface Waiting {
  op: number;
  target: SceneObject;
  set(): void;
}

/** The values of a batch that name a node which a later op may create. They are set after the last op. */
export class Postponed {
  /** The op that is running. Outside a batch, and after its last op, nothing waits. */
  op: number | undefined;
  private waiting: Waiting[] = [];

  /** What `attempt` gives. If it lacks a node, nothing, and `set` is kept for later. */
  orLater<Result>(target: SceneObject, attempt: () => Result, set: () => void): Result | undefined {
    try {
      return attempt();
    } catch (error) {
      const isEarly = error instanceof Refusal && error.code === 'NODE_NOT_FOUND';
      if (!isEarly || this.op === undefined) throw error;
      this.waiting.push({ op: this.op, target, set });
      return undefined;
    }
  }

  /** Those at or below a node, or else all. Each is taken off the list. */
  take(within?: SceneNode): Waiting[] {
    const isTaken = ({ target }: Waiting): boolean => within?.contains(nodeOf(target)) ?? true;
    const taken = this.waiting.filter(isTaken);
    this.waiting = this.waiting.filter((each) => !isTaken(each));
    return taken;
  }
}
