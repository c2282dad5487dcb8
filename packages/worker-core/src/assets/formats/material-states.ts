import { isJsonObject, type Json, type JsonObject, jsonAt, withJsonAt } from '@cocos-mcp/project-model';
import { engineEnum } from '@cocos-mcp/project-model/classes';
import { listOf } from '@cocos-mcp/project-model/documents';
import { parseBoolean, parseEnum, parseNumber, wrongValue } from '../../values/parse-scalars';
import { requireKnown } from './format';

type Members = Record<string, number>;
/** Where a state is in a pass, and what it takes. */
type State = [
  place: 'pass' | 'target' | 'rasterizerState' | 'depthStencilState',
  takes: Members | 'boolean' | 'number',
];

function numbered(names: string): Members {
  return Object.fromEntries(names.split(' ').map((name, index) => [name, index]));
}

const FACTOR: State = ['target', engineEnum('gfx.BlendFactor') ?? {}];
const EQUATION: State = ['target', numbered('ADD SUB REV_SUB MIN MAX')];
const STATES: Record<string, State> = {
  priority: ['pass', 'number'],
  cullMode: ['rasterizerState', numbered('NONE FRONT BACK')],
  depthBias: ['rasterizerState', 'number'],
  depthTest: ['depthStencilState', 'boolean'],
  depthWrite: ['depthStencilState', 'boolean'],
  depthFunc: [
    'depthStencilState',
    numbered('NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS'),
  ],
  blend: ['target', 'boolean'],
  blendSrc: FACTOR,
  blendDst: FACTOR,
  blendEq: EQUATION,
  blendSrcAlpha: FACTOR,
  blendDstAlpha: FACTOR,
  blendAlphaEq: EQUATION,
};

function targetsOf(pass: Json | undefined): Json[] {
  return listOf(jsonAt(pass, 'blendState', 'targets'));
}

function stateIn(pass: Json | undefined, name: string, [place]: State): Json | undefined {
  if (place === 'target') return jsonAt(targetsOf(pass)[0], name);
  return place === 'pass' ? jsonAt(pass, name) : jsonAt(pass, place, name);
}

function withState(pass: Json, name: string, [place]: State, value: Json | undefined): Json {
  const changed = (holder: Json | undefined): JsonObject => ({
    ...(isJsonObject(holder) && holder),
    [name]: value,
  });
  if (place === 'pass') return changed(pass);
  if (place !== 'target') return withJsonAt(pass, [place], changed(jsonAt(pass, place)));
  const [first, ...others] = targetsOf(pass);
  return withJsonAt(pass, ['blendState', 'targets'], [changed(first), ...others]);
}

function parsed(input: Json | undefined, name: string, [, takes]: State): Json | undefined {
  if (input === null) return undefined;
  if (takes === 'boolean') return parseBoolean(input, name);
  return takes === 'number' ? parseNumber(input, name) : parseEnum(input, takes, undefined, name);
}

/** What a material overrides in its first pass, which is the one that draws it. */
export function shownStates(passes: Json | undefined): JsonObject | undefined {
  const shown = Object.entries(STATES).flatMap(([name, state]) => {
    const value = stateIn(listOf(passes)[0], name, state);
    const members = typeof state[1] === 'string' ? [] : Object.entries(state[1]);
    return value === undefined ? [] : [[name, members.find(([, number]) => number === value)?.[0] ?? value]];
  });
  return shown.length > 0 ? Object.fromEntries(shown) : undefined;
}

export function withStates(passes: Json | undefined, states: Json): Json[] {
  if (!isJsonObject(states)) throw wrongValue('states', 'an object such as {"cullMode":"NONE"}', states);
  requireKnown(states, Object.keys(STATES), 'states');
  const [first, ...others] = listOf(passes);
  const changed = Object.entries(states).reduce<Json>((pass, [name, input]) => {
    const state = STATES[name] as State;
    return withState(pass, name, state, parsed(input, name, state));
  }, first ?? {});
  return [changed, ...others];
}
