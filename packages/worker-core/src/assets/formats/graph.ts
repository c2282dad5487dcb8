import { isDeepStrictEqual } from 'node:util';
import { LIMITS, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { wrongValue } from '../../values/parse-scalars';
import { assetHead, listed, named, requireKnown, storedObject, type ValueFormat } from './format';
import { type Fields, newPart, partsIn, setFields, showFields } from './graph-parts';
import { newMachine, setMachine, showMachine } from './graph-states';
import { parseVariable, refuseNewFaults, showVariable, variableFaults } from './graph-variables';
import { flattened, nested } from './objects';

const TYPE = 'cc.animation.AnimationGraph';
const LAYER: Fields = {
  name: ['name', { type: 'string' }],
  weight: ['weight', { type: 'number', min: 0, max: 1 }],
  mask: ['mask', { type: 'cc.animation.AnimationMask' }],
  additive: ['additive', { type: 'boolean' }],
};

const NESTING = ['_layers', '_stateMachine', '_states', 'motion', '_items'];
const MAX_PARTS = 100_000;

/** Parts that are linked more than once multiply at each level. */
function graphOf(stored: Json): JsonObject {
  let parts = 0;
  const count = (part: Json): void => {
    if (++parts > MAX_PARTS)
      throw new Refusal('LIMIT_EXCEEDED', 'The graph is past the limit of 100,000 states and motions.');
    for (const key of NESTING) for (const inner of [jsonAt(part, key) ?? []].flat()) count(inner);
  };
  const graph = nested(stored, TYPE);
  count(graph);
  return graph;
}

function showLayer(project: Project, layer: JsonObject): JsonObject {
  const stashes = Object.keys(layer._stashes ?? {});
  return {
    ...showFields(project, layer, LAYER),
    ...showMachine(project, layer._stateMachine),
    notShown: stashes.length > 0 ? `stashed pose graphs: ${stashes.join(', ')}` : undefined,
  };
}

function withVariables(project: Project, stored: Json | undefined, given: Json): JsonObject {
  const variables = new Map(Object.entries(stored ?? {}));
  for (const [name, input] of named(given, 'variables')) {
    if (input === null) variables.delete(name);
    else if (!variables.has(name) || !isDeepStrictEqual(input, showVariable(project, variables.get(name))))
      variables.set(name, parseVariable(project, input, `variables.${name}`));
  }
  return Object.fromEntries(variables);
}

/** A given layer changes the one of its name, or with no name the one in its place. Null removes that one. */
function withLayers(project: Project, graph: JsonObject, given: Json[]): JsonObject[] {
  const stored = partsIn(graph._layers);
  const layers = new Set(stored);
  for (const [index, input] of given.entries()) {
    const label = `layers.${index}`;
    const inPlace = stored[index];
    if (input === null) {
      layers.delete(inPlace as JsonObject);
      continue;
    }
    if (!isJsonObject(input)) throw wrongValue(label, '{name?, states, transitions}', input);
    requireKnown(input, [...Object.keys(LAYER), 'states', 'transitions', 'notShown'], label);
    const found = input.name ? [inPlace, ...stored].find((other) => other?.name === input.name) : inPlace;
    const layer = found ?? newPart('Layer', { _stateMachine: newMachine() });
    setFields(project, layer, LAYER, input, label);
    const machine = storedObject(layer._stateMachine, 'cc.animation.StateMachine');
    setMachine({ project, variables: graph._variables as JsonObject }, machine, input, label);
    layers.add(layer);
  }
  return [...layers];
}

/** Each state, variable and transition under a name of its own. */
function entriesOf(value: Json | undefined, path: string): [string, Json | undefined][] {
  const prefix = path && `${path}.`;
  if (!path.endsWith('.transitions') || !Array.isArray(value)) {
    if (!isJsonObject(value) && path !== 'layers') return [[path, value]];
    return Object.entries(value ?? {}).flatMap(([key, member]) => entriesOf(member, prefix + key));
  }
  // Their order decides between those that leave one state.
  return partsIn(value).map(({ from, to, ...rest }, index) => {
    const earlier = value.slice(0, index).filter((other) => jsonAt(other, 'from') === from).length;
    return [`${prefix}${from}.${earlier}`, { to, ...rest }];
  });
}

export const graph: ValueFormat = {
  oldestMeta: '1.2.0',
  blank: () => flattened({ ...assetHead(TYPE, ''), _layers: [], _variables: {} }),

  show(project, stored) {
    const { _variables, _layers } = graphOf(stored);
    const variables = Object.entries(_variables ?? {}).map(([name, one]) => [
      name,
      showVariable(project, one),
    ]);
    return {
      variables: Object.fromEntries(variables),
      layers: partsIn(_layers).map((layer) => showLayer(project, layer)),
    };
  },

  // A graph cannot be read in pages, so it may take most of a reply.
  brief(values) {
    if (JSON.stringify(values).length < LIMITS.replyCharacters - LIMITS.pageCharacters) return values;
    const layers = partsIn(values.layers).map(({ name, states }) => ({
      name,
      states: Object.keys(states ?? {}),
    }));
    return {
      ...values,
      layers,
      notShown: 'the rest is too long for a reply; asset_query read gives the file',
    };
  },

  compared: (values) => Object.fromEntries(entriesOf(values, '')),

  apply(project, stored, values) {
    requireKnown(values, ['variables', 'layers'], 'An animation graph');
    const content = graphOf(stored);
    const earlier = variableFaults(content);
    content._variables = withVariables(project, content._variables, values.variables ?? {});
    content._layers = withLayers(project, content, listed(values.layers ?? [], 'layers'));
    refuseNewFaults(earlier, content);
    return flattened(content);
  },
};
