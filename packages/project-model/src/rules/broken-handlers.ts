import { oncePerClass } from '../classes/engine';
import type { InstanceRecord } from '../prefabs/records';
import type { Problem } from '../problem';
import type { Project } from '../project/project';
import { ScriptFacts } from '../scripts/script-facts';
import { CLICK_EVENT, forEachEvent } from '../tree/events';
import { type Fields, type SceneComponent, SceneNode } from '../tree/objects';
import type { DocumentInput, ProjectInput } from './rule';

// The engine calls nothing, and says nothing, when a handler's target, component or method is not there.

type Found = Problem<'broken_handler'> & { object: SceneComponent; field: string };
type Version = Pick<DocumentInput, 'tree' | 'records'>;

/** Those of `cc.Component` that make sense as a handler. */
const COMPONENT_METHODS = new Set(['destroy', 'unscheduleAllCallbacks']);

const holdsNoEvents = oncePerClass(
  ({ fields }) => !Object.values(fields).some(({ type }) => /Event/.test(type)),
);

export function mayHoldEvents(type: string): boolean {
  return !holdsNoEvents(type);
}

export function brokenHandlers(document: DocumentInput): Found[] {
  // A record can change a handler that a prefab supplies, or take away what it calls.
  const overridden = document.records.some(({ kind, path }) => kind === 'removal' || path.length > 1);
  return overridden || document.byType.has(CLICK_EVENT) ? handlersIn(document, 'own') : [];
}

/** Those that the first version of a document does not have. */
export function newlyBrokenHandlers(project: Project, before: Version, after: Version): Found[] {
  const scripts = new ScriptFacts(project);
  const keyOf = ({ object, field, message }: Found): string => `${object.key} ${field} ${message}`;
  const broken = handlersIn({ project, scripts, ...after }, 'own');
  const known = new Set(
    broken.length > 0 ? handlersIn({ project, scripts, ...before }, 'all').map(keyOf) : [],
  );
  return broken.filter((problem) => !known.has(keyOf(problem)));
}

/** With `own`, what a prefab supplies unchanged is left to the check of that prefab. */
function handlersIn(input: ProjectInput & Version, which: 'own' | 'all'): Found[] {
  const { tree, records } = input;
  const touched = new Set(records.map(({ subject }) => subject));
  const reduced = new Set(records.flatMap(({ kind, instance }) => (kind === 'removal' ? [instance] : [])));
  const problems: Found[] = [];
  for (const node of tree.root.subtree()) {
    for (const object of node.components) {
      const wanted = which === 'all' || !object.owner || touched.has(object) || reduced.has(object.owner);
      if (!wanted || holdsNoEvents(object.type)) continue;
      forEachEvent(object.fields, (event, path) => {
        const cause = hasUnseenTarget(records, object, path) ? undefined : causeOf(input, event);
        if (cause) problems.push({ kind: 'broken_handler', object, field: path[0] ?? '', ...cause });
      });
    }
  }
  return problems;
}

function causeOf(
  { project: { classes }, scripts, tree }: ProjectInput & Version,
  event: Fields,
): Pick<Problem, 'message' | 'warning' | 'mayBeMeant'> | undefined {
  const { target } = event;
  const method = String(event.handler ?? '');
  // With no target either, it is a row that nobody has filled in.
  if (!method)
    return { message: 'The handler names no method.', warning: true, mayBeMeant: target ? undefined : true };
  if (!(target instanceof SceneNode) || target.removed) {
    // A prefab may leave the target to its instances.
    const warning = tree.document.kind === 'prefab' || undefined;
    return { message: `The handler ${method} has no target node.`, warning };
  }
  if (target.instance && target.instance.content !== 'expanded') return undefined;
  const name = String(event._componentId || event.component || '');
  if (!name) return { message: `The handler ${method} names no component.` };
  const exact = target.components.find(
    ({ type }) => type === name || (!event._componentId && scripts.nameOf(type) === name),
  );
  const ids = exact || event._componentId ? [name] : classes.find(name).map(({ id }) => id);
  const receiver = exact ?? target.components.find(({ type }) => ids.some((id) => classes.isA(type, id)));
  if (!receiver) {
    // A script that cannot be read may be the class, or extend it.
    const unread = ({ type }: SceneComponent): boolean => scripts.isUnread(type) && !scripts.absence(type);
    if (target.components.some(unread)) return undefined;
    const needed = classes.byId(name)?.name ?? name;
    return { message: `The handler ${method} needs a ${needed} on ${target.path}, which has none.` };
  }
  const script = COMPONENT_METHODS.has(method) ? undefined : scripts.classOf(receiver.type)?.script;
  if (!script?.complete || script.methods.includes(method)) return undefined;
  return { message: `${script.url} has no method ${method}.` };
}

function hasUnseenTarget(records: InstanceRecord[], component: SceneComponent, path: string[]): boolean {
  const wanted = [...path, 'target'].join();
  return records.some(
    (record) => record.state === 'unseen' && record.subject === component && record.path.join() === wanted,
  );
}
