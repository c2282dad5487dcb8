import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { type Action, findAction, quote, signatureOf } from './catalog';
import { Refusal } from './errors';
import { LIMITS } from './limits';
import { didYouMean } from './nearest';
import { repair } from './repair';
import type { Schema } from './schema';

export interface ValidCall {
  action: Action;
  /** Repaired, and without `action`. */
  input: Record<string, unknown>;
}

/** Each level of a spec is an object and a list of children; the rest is room for the values inside. */
const MAX_NESTING = LIMITS.specDepth * 2 + 32;

let ajv: Ajv | undefined;

/** Checks the arguments of a tool call against its action, or refuses with the bad value and the fix. */
export function validateCall(
  tool: string,
  { action: actionName, ...fields }: Record<string, unknown>,
): ValidCall {
  const named = typeof actionName === 'string' ? actionName : '';
  const action = findAction(named.startsWith(`${tool}.`) ? named : `${tool}.${named}`);
  const input = repair(fields, action.input as Schema) as Record<string, unknown>;
  if (input.cursor === '') delete input.cursor;
  // Agents pass it by habit, and it cannot change what these actions do.
  if (action.scope === 'manager' && !('projectId' in action.input.properties)) delete input.projectId;
  if (nestsDeeperThan(input, MAX_NESTING)) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `The arguments nest too deeply: the limit for a spec is a depth of ${LIMITS.specDepth}.`,
      'Build the upper levels first, then the rest under them.',
    );
  }
  if (Array.isArray(input.ops) && input.ops.length > LIMITS.operations) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `The call has ${input.ops.length} ops, and the limit is ${LIMITS.operations}.`,
      'Split it into several calls.',
    );
  }
  const validate = validatorOf(action);
  if (validate(input)) return { action, input };
  const error = validate.errors?.at(-1) as ErrorObject;
  const next =
    error.params.missingProperty === 'projectId'
      ? 'system_control {"action":"list_projects"}'
      : `It takes ${signatureOf(action, 'all')}. For an example: system_control {"action":"describe","name":"${action.name}"}`;
  throw new Refusal('INVALID_ARGUMENT', `${action.name}: ${explain(error)}`, next);
}

/** Compiling every schema would slow the first reply, so each waits for its first call. */
function validatorOf(action: Action): ValidateFunction {
  ajv ??= new Ajv({ verbose: true, strict: false, strictNumbers: true, meta: false, validateSchema: false });
  // Ajv keeps what it has compiled, by schema object.
  return ajv.compile(action.input);
}

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeperThan(member, levels - 1));
}

function explain({ keyword, instancePath, params, data, parentSchema, message }: ErrorObject): string {
  const field = instancePath
    .slice(1)
    .replace(/\/(\d+)/g, '[$1]')
    .replaceAll('/', '.')
    .replaceAll('~1', '/');
  const within = field === '' ? '' : ` in ${field}`;
  const known = Object.keys(parentSchema?.properties ?? {});
  switch (keyword) {
    case 'required': {
      // A required field is most often missing because it was misspelt.
      const stray = Object.keys(data as object).find((key) => !known.includes(key));
      const missing = `${params.missingProperty} is missing${within}`;
      return stray === undefined ? `${missing}.` : `${missing}, and ${unknownField(stray, '', known)}`;
    }
    case 'additionalProperties': {
      const values = known.includes('props') ? ` A node's values go in props: "props":{"active":false}.` : '';
      return unknownField(params.additionalProperty, within, known) + values;
    }
    case 'enum': {
      const allowed = (params.allowedValues as unknown[]).map(String);
      return `${field} must be one of ${allowed.join(', ')}, not ${quote(data)}.${didYouMean(quote(data).replaceAll('"', ''), allowed)}`;
    }
    default:
      return `${field} ${message}, but is ${quote(data)}.`;
  }
}

function unknownField(name: string, within: string, known: string[]): string {
  const hint = didYouMean(name, known) || (within && ` It takes ${known.join(', ')}.`);
  return `there is no field ${quote(name)}${within}.${hint}`;
}
