import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, type Project } from '@cocos-mcp/project-model';
import { parseString, wrongValue } from '../../values/parse-scalars';
import { requireKnown, savedValue } from './format';
import {
  type Fields,
  fieldsOf,
  givenBack,
  newPart,
  partsIn,
  setFields,
  showFields,
  typeOf,
} from './graph-parts';
import { parseCondition, showCondition } from './graph-variables';

/** What the parts of one state machine can name. */
export interface Scope {
  project: Project;
  variables: JsonObject;
  states: Map<string, JsonObject>;
}

const SECONDS = { type: 'number', min: 0 };
const TRANSITION: Fields = {
  duration: ['duration', SECONDS],
  relativeDuration: ['relativeDuration', { type: 'boolean' }],
  destinationStart: ['destinationStart', SECONDS],
  relativeDestinationStart: ['relativeDestinationStart', { type: 'boolean' }],
  onStart: ['startEventBinding', 'event'],
  onEnd: ['endEventBinding', 'event'],
};
/** By the class of the state that it leaves. */
const TYPES = new Map([
  ['Motion', 'AnimationTransition'],
  ['EmptyState', 'EmptyStateTransition'],
  ['ProceduralPoseState', 'ProceduralPoseTransition'],
]);

export function showTransition(
  { project, states }: Omit<Scope, 'variables'>,
  transition: JsonObject,
): JsonObject {
  const [from, to] = [transition.from, transition.to].map(
    (end) => [...states].find(([, state]) => state === end)?.[0] ?? null,
  );
  const when = partsIn(transition.conditions).map(showCondition);
  const exitTime = transition.exitConditionEnabled === false ? null : (transition._exitCondition ?? 1);
  const isStated = typeOf(transition) === 'AnimationTransition' && exitTime !== (when.length > 0 ? null : 1);
  return {
    from,
    to,
    when: when.length > 1 ? when : when[0],
    exitTime: isStated ? exitTime : undefined,
    ...showFields(project, transition, TRANSITION),
  };
}

function endOf({ states }: Scope, input: JsonObject, end: 'from' | 'to', label: string): JsonObject {
  const name = parseString(input[end], `${label}.${end}`);
  const names = [...states.keys()].filter(
    (other) => !(end === 'to' ? /^(Entry|Any)$/ : /^Exit$/).test(other),
  );
  if (names.includes(name)) return states.get(name) as JsonObject;
  throw wrongValue(`${label}.${end}`, `one of ${names.join(', ')}`, name, didYouMean(name, names));
}

function parseTransition(scope: Scope, ends: JsonObject, input: JsonObject, label: string): JsonObject {
  const { project, variables } = scope;
  const type = TYPES.get(input.from === 'Any' ? 'Motion' : typeOf(ends.from)) ?? 'Transition';
  const conditions = [input.when ?? []]
    .flat()
    .map((text) => parseCondition(variables, text, `${label}.when`));
  const transition: JsonObject = { __type__: null, ...ends, ...newPart(type, { conditions }) };
  const canWait = type === 'AnimationTransition';
  const known = ['from', 'to', 'when', ...(canWait ? ['exitTime'] : [])];
  requireKnown(
    input,
    [...known, ...Object.keys(fieldsOf(transition, TRANSITION))],
    `${label}, from ${input.from},`,
  );
  setFields(project, transition, TRANSITION, input, label);
  const { exitTime = canWait && conditions.length === 0 ? 1 : null } = input;
  if (exitTime === null && conditions.length === 0 && type !== 'Transition')
    throw new Refusal(
      'INVALID_VALUE',
      `${label} has no condition, so the engine would never take it.`,
      'Give when.',
    );
  if (canWait) transition.exitConditionEnabled = exitTime !== null;
  if (exitTime !== null)
    transition._exitCondition = savedValue(project, exitTime, SECONDS, `${label}.exitTime`);
  return transition;
}

/** The given ones replace those between the same two states, and take their places in the given order. */
export function withTransitions(
  scope: Scope,
  stored: JsonObject[],
  given: Json[],
  label: string,
): JsonObject[] {
  const replaced = new Set<JsonObject>();
  const unused = new Set(stored);
  const fresh = given.flatMap((input, index): JsonObject[] => {
    const name = `${label}.${index}`;
    if (!isJsonObject(input)) throw wrongValue(name, '{from, to, when?, exitTime?, duration?}', input);
    const ends = { from: endOf(scope, input, 'from', name), to: endOf(scope, input, 'to', name) };
    for (const old of stored) if (old.from === ends.from && old.to === ends.to) replaced.add(old);
    if (input.remove === true) return [];
    const kept = givenBack([...unused], (old) => showTransition(scope, old), input);
    if (kept) unused.delete(kept);
    return [kept ?? parseTransition(scope, ends, input, name)];
  });
  return [...stored.flatMap((old) => (replaced.has(old) ? fresh.splice(0, 1) : [old])), ...fresh];
}
