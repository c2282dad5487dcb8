import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { parseString, wrongValue } from '../../values/parse-scalars';
import { listed, named, requireKnown } from './format';
import { parseMotion, showMotion } from './graph-motions';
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
import { type Scope, showTransition, withTransitions } from './graph-transitions';

const FIXED = { Entry: '_entryState', Exit: '_exitState', Any: '_anyState' };
const STATE: Fields = {
  speed: ['speed', { type: 'number' }],
  onEnter: ['transitionInEventBinding', 'event'],
  onExit: ['transitionOutEventBinding', 'event'],
  components: ['_components', { type: 'cc.animation.StateMachineComponent', array: true }],
};
const OWN_KEYS: Record<string, string[]> = {
  Motion: ['motion', 'speedMultiplier'],
  SubStateMachine: ['states', 'transitions'],
  EmptyState: ['empty'],
};

/** Its place in Creator's graph editor, where states with none would lie on each other. */
function placed(state: JsonObject, index: number): JsonObject {
  const __editorExtras__ = { centerX: (index % 3) * 240 - 240, centerY: Math.floor(index / 3) * 120 - 180 };
  return { __type__: state.__type__, __editorExtras__, ...state };
}

export function newMachine(): JsonObject {
  const _states = Object.keys(FIXED).map((name, index) => placed(newPart('State', { name }), index));
  const [_entryState, _exitState, _anyState] = _states;
  return newPart('StateMachine', { _states, _entryState, _exitState, _anyState });
}

/** A name that comes again gets `#2`. */
function statesOf(machine: Json | undefined): Map<string, JsonObject> {
  const states = new Map(
    Object.entries(FIXED).map(([name, key]) => [name, jsonAt(machine, key) as JsonObject]),
  );
  const fixed = [...states.values()];
  for (const state of partsIn(jsonAt(machine, '_states')).filter((other) => !fixed.includes(other))) {
    let name = String(state.name ?? '');
    for (let count = 2; states.has(name); count++) name = `${state.name}#${count}`;
    states.set(name, state);
  }
  return states;
}

function showState(project: Project, state: JsonObject): Json {
  const fields = showFields(project, state, STATE);
  const type = typeOf(state);
  if (type === 'EmptyState') return { empty: true };
  if (type === 'SubStateMachine') return { ...showMachine(project, state._stateMachine), ...fields };
  if (type !== 'Motion') return { notShown: 'pose graph', ...fields };
  const motion = showMotion(project, state.motion);
  if (state.speedMultiplierEnabled) fields.speedMultiplier = state.speedMultiplier;
  return typeof motion === 'string' && Object.keys(fields).length === 0 ? motion : { motion, ...fields };
}

export function showMachine(project: Project, machine: Json | undefined): JsonObject {
  const states = statesOf(machine);
  const own = [...states].slice(Object.keys(FIXED).length);
  return {
    states: Object.fromEntries(own.map(([name, state]) => [name, showState(project, state)])),
    transitions: partsIn(jsonAt(machine, '_transitions')).map((one) =>
      showTransition({ project, states }, one),
    ),
  };
}

function newState(name: string, given: JsonObject): JsonObject {
  if (given.states !== undefined) return newPart('SubStateMachine', { name, _stateMachine: newMachine() });
  return newPart(given.empty === true ? 'EmptyState' : 'Motion', { name });
}

function setState(scope: Scope, state: JsonObject, given: JsonObject, label: string): void {
  const { project } = scope;
  requireKnown(
    given,
    [...(OWN_KEYS[typeOf(state)] ?? ['notShown']), ...Object.keys(fieldsOf(state, STATE))],
    label,
  );
  setFields(project, state, STATE, given, label);
  const { motion, speedMultiplier } = given;
  if (motion !== undefined && !givenBack([state], (old) => showMotion(project, old.motion), motion))
    state.motion = parseMotion(project, motion, `${label}.motion`);
  if (speedMultiplier !== undefined) {
    state.speedMultiplier = parseString(speedMultiplier ?? '', `${label}.speedMultiplier`);
    state.speedMultiplierEnabled = speedMultiplier !== null;
  }
  if (isJsonObject(state._stateMachine)) setMachine(scope, state._stateMachine, given, label);
}

/** Changes the states and transitions that are given. A state that is null goes, with its transitions. */
export function setMachine(
  outer: Omit<Scope, 'states'>,
  machine: JsonObject,
  given: JsonObject,
  label: string,
): void {
  const states = statesOf(machine);
  const scope = { ...outer, states };
  const fixedCount = Object.keys(FIXED).length;
  const wasEmpty = states.size === fixedCount;
  const removed = new Set<Json | undefined>();
  for (const [name, input] of named(given.states ?? {}, `${label}.states`)) {
    if (name === '' ? !states.has(name) : Object.hasOwn(FIXED, name))
      throw wrongValue(`${label}.states`, 'names other than Entry, Exit and Any, which it always has', name);
    if (input === null) {
      removed.add(states.get(name));
      states.delete(name);
      continue;
    }
    const values = isJsonObject(input) && !('motions' in input) ? input : { motion: input };
    if (!states.has(name)) states.set(name, placed(newState(name, values), states.size));
    setState(scope, states.get(name) as JsonObject, values, `${label}.states.${name}`);
  }
  const kept = partsIn(machine._transitions).filter(({ from, to }) => !removed.has(from) && !removed.has(to));
  const name = `${label}.transitions`;
  const transitions = withTransitions(scope, kept, listed(given.transitions ?? [], name), name);
  const first = [...states.values()][fixedCount];
  if (wasEmpty && first && !transitions.some(({ from }) => from === machine._entryState))
    transitions.unshift(newPart('Transition', { from: machine._entryState, to: first }));
  machine._states = [...new Set([...partsIn(machine._states), ...states.values()])].filter(
    (state) => !removed.has(state),
  );
  machine._transitions = transitions;
}
