import { engineClass } from '../classes/engine';
import type { InstanceRecord } from '../prefabs/records';
import type { Project } from '../project/project';
import { ScriptFacts } from '../scripts/script-facts';
import { forEachEvent } from '../tree/events';
import { type Fields, type SceneComponent, SceneNode } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import type { Fault } from './finding';

const eventless = new Map<string, boolean>();

function holdsNoEvents(type: string): boolean {
  let answer = eventless.get(type);
  if (answer === undefined) {
    const info = engineClass(type);
    answer = info !== undefined && !Object.values(info.fields).some((field) => /Event/.test(field.type));
    eventless.set(type, answer);
  }
  return answer;
}

/** Whether a record can change a handler that a prefab supplies, or take away what it calls. */
export function mayBreakHandler({ kind, path }: InstanceRecord): boolean {
  return kind === 'removal' || path.length > 1;
}

/** The engine calls nothing, and says nothing, when a handler's target, component or method is not there. */
export class HandlerChecker {
  constructor(
    private readonly project: Project,
    private readonly scripts: ScriptFacts = new ScriptFacts(project),
  ) {}

  /** With `all` false, what a prefab supplies unchanged is left to the check of that prefab. */
  check(tree: SceneTree, records: InstanceRecord[], all: boolean = false): Fault[] {
    const touched = new Set(records.map(({ subject }) => subject));
    const reduced = new Set(records.flatMap(({ kind, instance }) => (kind === 'removal' ? [instance] : [])));
    const faults: Fault[] = [];
    for (const node of tree.root.subtree()) {
      for (const component of node.components) {
        const own = all || !component.owner || touched.has(component) || reduced.has(component.owner);
        if (!own || holdsNoEvents(component.type)) continue;
        forEachEvent(component.fields, (event, path) => {
          const fault = hasUnseenTarget(records, component, path) ? undefined : this.faultOf(event, tree);
          if (fault) faults.push({ kind: 'broken_handler', object: component, field: path[0], ...fault });
        });
      }
    }
    return faults;
  }

  private faultOf(event: Fields, tree: SceneTree): Pick<Fault, 'message' | 'warning'> | undefined {
    const { target } = event;
    const method = String(event.handler ?? '');
    if (!method) return { message: 'The handler names no method.', warning: true };
    if (!(target instanceof SceneNode) || target.removed) {
      // A prefab may leave the target to its instances.
      const warning = tree.document.kind === 'prefab' || undefined;
      return { message: `The handler ${method} has no target node.`, warning };
    }
    if (target.instance && target.instance.content !== 'expanded') return undefined;
    const name = String(event._componentId || event.component || '');
    if (!name) return { message: `The handler ${method} names no component.` };
    const { classes } = this.project;
    const exact = target.components.find(
      ({ type }) => type === name || (!event._componentId && this.scripts.nameOf(type) === name),
    );
    const ids = exact || event._componentId ? [name] : classes.find(name).map(({ id }) => id);
    const receiver = exact ?? target.components.find(({ type }) => ids.some((id) => classes.isA(type, id)));
    if (!receiver) {
      // A script that cannot be read may be the class, or extend it.
      const unread = ({ type }: SceneComponent): boolean =>
        !engineClass(type) && !this.isFullyKnown(type) && !this.scripts.absence(type);
      if (target.components.some(unread)) return undefined;
      return {
        message: `The handler ${method} needs a ${classes.byId(name)?.name ?? name} on ${target.path}, which has none.`,
      };
    }
    const inEngine = engineClass(receiver.type) || COMPONENT_METHODS.has(method);
    const script = inEngine ? undefined : this.scripts.classOf(receiver.type)?.script;
    return script?.complete && !script.methods.includes(method)
      ? { message: `${script.url} has no method ${method}.` }
      : undefined;
  }

  private isFullyKnown(type: string): boolean {
    return this.scripts.classOf(type)?.script?.complete === true;
  }
}

/** Those of `cc.Component` that make sense as a handler. */
const COMPONENT_METHODS = new Set(['destroy', 'unscheduleAllCallbacks']);

function hasUnseenTarget(records: InstanceRecord[], component: SceneComponent, path: string[]): boolean {
  const wanted = [...path, 'target'].join();
  return records.some(
    (record) => record.state === 'unseen' && record.subject === component && record.path.join() === wanted,
  );
}
