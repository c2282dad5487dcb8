import { didYouMean, isRecord, Refusal } from '@cocos-mcp/contract';
import { type ClassRegistry, engineDefaults } from '@cocos-mcp/project-model/classes';
import {
  CLICK_EVENT,
  type Fields,
  isFields,
  type SceneComponent,
  SceneNode,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { shortClassName } from '../lookup/names';
import { findComponent } from '../lookup/nodes';
import { parseNode, type ReferenceScope } from './parse-references';
import { parseString, unquoted, wrongValue } from './parse-scalars';

const MEMBERS = ['target', 'component', 'handler', 'customEventData'];

/** The engine ignores a handler that leads nowhere, so the target, its component and the method are checked here. */
export function parseEventHandler(
  scope: ReferenceScope,
  input: unknown,
  current: Value,
  label: string,
): Fields {
  const { classes } = scope.project;
  const given = unquoted(input);
  if (!isRecord(given)) throw wrongValue(label, `{${MEMBERS.join(', ')}}`, input);
  const unknown = Object.keys(given).find((key) => !MEMBERS.includes(key) && key !== '__type__');
  if (unknown) {
    throw new Refusal(
      'UNKNOWN_PROPERTY',
      `An event handler has no ${JSON.stringify(unknown)}.${didYouMean(unknown, MEMBERS)}`,
    );
  }
  const before = isFields(current) ? current : engineDefaults(CLICK_EVENT);
  const event: Fields = { ...before };
  if (given.target !== undefined)
    event.target = given.target === null ? null : parseNode(scope, given.target, `${label}.target`);
  for (const key of ['handler', 'customEventData']) {
    if (given[key] !== undefined) event[key] = parseString(given[key], `${label}.${key}`);
  }
  const stored = before._componentId
    ? shortClassName(classes, String(before._componentId))
    : String(before.component ?? '');
  const name = given.component === undefined ? undefined : parseString(given.component, `${label}.component`);
  const sameCall =
    event.target === before.target && event.handler === before.handler && (name ?? stored) === stored;
  if (sameCall && current) return event;

  const { target, handler } = event;
  if (!(target instanceof SceneNode) || !handler)
    throw wrongValue(label, 'a target node and a handler', input);
  const receiver = name
    ? findComponent(classes, target, name)
    : onlyReceiver(classes, target, String(handler), label);
  const script = classes.byId(receiver.type)?.script;
  if (script?.complete && !script.methods.includes(String(handler))) {
    throw wrongValue(
      `${label}.handler`,
      `a method of ${script.url}`,
      handler,
      didYouMean(String(handler), script.methods),
    );
  }
  const sameClass = shortClassName(classes, receiver.type) === stored;
  return sameClass ? event : { ...event, component: '', _componentId: receiver.type };
}

function onlyReceiver(
  classes: ClassRegistry,
  target: SceneNode,
  handler: string,
  label: string,
): SceneComponent {
  const [first, ...others] = target.components.filter(({ type }) =>
    classes.byId(type)?.script?.methods.includes(handler),
  );
  if (first && others.length === 0) return first;
  const count = first ? 'Several scripts' : 'No script';
  throw new Refusal(
    'INVALID_VALUE',
    `${label}: ${count} on ${target.path} with the method ${handler}. Name the component.`,
  );
}
