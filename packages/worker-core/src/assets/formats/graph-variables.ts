import { Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { parseNumber, parseString, unquoted, wrongValue } from '../../values/parse-scalars';
import { savedValue, shownValue } from './format';
import { newPart, partsIn, typeOf } from './graph-parts';
import { flattened } from './objects';

/** In the order of the engine's numbers for them. */
const TYPES = ['float', 'boolean', 'trigger', 'integer'];
const OPERATORS = ['==', '!=', '<', '<=', '>', '>='];
const TRIGGERS = ['trigger', 'set trigger', 'one-frame trigger', 'set one-frame trigger'];
/** What a condition can compare, other than a variable. */
const BINDINGS = new Map([
  ['@time', 'TCStateMotionTimeBinding'],
  ['@weight', 'TCStateWeightBinding'],
]);
const CURVE = '@curve ';

function variableType(variable: Json | undefined): string | undefined {
  if (typeOf(variable) === 'PlainVariable') return TYPES[Number(jsonAt(variable, '_type') ?? 0)];
  return /^(\w+)Variable$/.exec(typeOf(variable))?.[1]?.toLowerCase();
}

export function showVariable(project: Project, variable: Json | undefined): Json {
  const type = variableType(variable);
  if (type === 'trigger') return TRIGGERS[Number(jsonAt(variable, '_flags') ?? 0) & 3] as string;
  const value = shownValue(project, jsonAt(variable, '_value') ?? 0);
  return type === 'integer' ? { integer: value } : value;
}

export function parseVariable(project: Project, input: Json, label: string): JsonObject {
  const value = unquoted(input) as Json;
  if (TRIGGERS.includes(value as string))
    return newPart('TriggerVariable', { _flags: TRIGGERS.indexOf(value as string) });
  if (typeof value === 'number' || typeof value === 'boolean')
    return newPart('PlainVariable', { _type: typeof value === 'number' ? 0 : 1, _value: value });
  if (Array.isArray(value) && value.length > 2) {
    const type = value.length === 3 ? 'Vec3' : 'Quat';
    return newPart(`${type}Variable`, { _value: savedValue(project, value, { type: `cc.${type}` }, label) });
  }
  if (isJsonObject(value) && Object.keys(value).join() === 'integer' && Number.isInteger(value.integer))
    return newPart('PlainVariable', { _type: 3, _value: value.integer });
  throw wrongValue(label, 'a number, a boolean, "trigger", {"integer":0}, [x,y,z] or [x,y,z,w]', input);
}

/** A variable's name, or the constant that stands in for one. */
export function showBindable(bindable: Json | undefined): Json {
  return isJsonObject(bindable) ? bindable.variable || (bindable.value ?? 0) : (bindable ?? 0);
}

export function parseBindable(input: Json | undefined, label: string): JsonObject {
  const bound = typeof input === 'number' ? { value: input } : { variable: parseString(input, label) };
  return newPart('BindableNumber', bound);
}

export function showCondition({ operator, operand, trigger, lhs, lhsBinding, rhs }: JsonObject): string {
  if (trigger !== undefined) return String(trigger);
  if (operand !== undefined) return `${operator ? '!' : ''}${showBindable(operand)}`;
  const curve = jsonAt(lhsBinding, 'curveName');
  const left =
    [...BINDINGS].find(([, type]) => type === typeOf(lhsBinding))?.[0] ??
    (curve === undefined ? jsonAt(lhsBinding, 'variableName') || showBindable(lhs) : CURVE + curve);
  return `${left} ${OPERATORS[Number(operator ?? 0)]} ${showBindable(rhs)}`;
}

/** Whether its variable exists, and has a type that fits, is checked on the whole graph. */
export function parseCondition(variables: JsonObject, input: Json, label: string): JsonObject {
  const text = parseString(input, label).trim();
  const [, left, sign, right] = /^([^<>=]+?)\s*([=!]=|[<>]=?)=?\s*([^<>=]+)$/.exec(text) ?? [];
  if (left && !Object.hasOwn(variables, text)) {
    const type = variableType(variables[left]) === 'integer' ? 3 : 0;
    const lhsBinding = left.startsWith(CURVE)
      ? newPart('TCAuxiliaryCurveBinding', { curveName: left.slice(CURVE.length) })
      : newPart(
          BINDINGS.get(left) ?? 'TCVariableBinding',
          BINDINGS.has(left) ? {} : { type, variableName: left },
        );
    if (/^(true|false)$/.test(String(right))) throw wrongValue(label, `"${left}" or "!${left}"`, input);
    const rhs = parseNumber(right, `The right side of ${label}`);
    return newPart('BinaryCondition', { operator: OPERATORS.indexOf(String(sign)), lhsBinding, rhs });
  }
  if (variableType(variables[text]) === 'trigger') return newPart('TriggerCondition', { trigger: text });
  const variable = text.replace(/^!\s*/, '');
  if (!variable || (/[<>=&|]/.test(variable) && !Object.hasOwn(variables, variable)))
    throw wrongValue(label, 'one condition, such as "speed > 0.1", "!grounded" or a trigger', input);
  const operand = newPart('BindableBoolean', { variable });
  return newPart('UnaryCondition', { operator: variable === text ? 0 : 1, operand });
}

/** The variable that a part reads, and the types that the engine takes there. */
function useIn(part: JsonObject): [name: Json | undefined, ...types: string[]] {
  const type = typeOf(part);
  if (type === 'TriggerCondition') return [part.trigger, 'trigger'];
  if (type === 'BindableBoolean') return [part.variable, 'boolean'];
  if (type === 'BindableNumber') return [part.variable, 'float'];
  if (type === 'TCVariableBinding') return [part.variableName, 'float', 'integer'];
  if (type === 'Motion') return [part.speedMultiplierEnabled && part.speedMultiplier, 'float'];
  const read = /^PVNodeGetVariable(\w+)$/.exec(type)?.[1];
  return read ? [part.variableName, read.toLowerCase()] : [undefined];
}

/** Uses of variables that are absent or of another type. Most make the engine throw as the graph starts. */
export function variableFaults(graph: JsonObject): string[] {
  return partsIn(flattened(graph)).flatMap((part) => {
    const [name, ...types] = useIn(part);
    if (typeof name !== 'string' || name === '') return [];
    const type = variableType(jsonAt(graph._variables, name));
    if (type && types.includes(type)) return [];
    return type
      ? `The graph uses the ${type} variable ${JSON.stringify(name)} where it needs a ${types.join(' or ')}.`
      : `The graph uses ${JSON.stringify(name)}, which is not among its variables.`;
  });
}

export function refuseNewFaults(earlier: string[], graph: JsonObject): void {
  const fault = variableFaults(graph).find((found) => !earlier.includes(found));
  if (fault)
    throw new Refusal(
      'INVALID_VALUE',
      fault,
      `Its variables: ${Object.keys(graph._variables ?? {}).join(', ') || 'none'}.`,
    );
}
