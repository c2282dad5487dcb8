import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, it } from 'vitest';
import { generatedFiles } from '../scripts/generated-files';
import {
  actionsOf,
  describeActions,
  exampleOf,
  listTools,
  Refusal,
  splitActionName,
  toErrorBody,
  validateCall,
} from '../src';

const tools = listTools();

function refusalOf(tool, args) {
  try {
    validateCall(tool, args);
  } catch (error) {
    return toErrorBody(error);
  }
  throw new Error('The call was accepted.');
}

function expectTyped(schema) {
  expect(typeof schema.type).toBe('string');
  for (const keyword of ['oneOf', 'anyOf', 'allOf', 'not', 'if', '$ref', '$schema', 'patternProperties']) {
    expect(schema).not.toHaveProperty(keyword);
  }
  if (schema.type === 'array') expectTyped(schema.items);
  Object.values(schema.properties ?? {}).forEach(expectTyped);
}

describe('tools/list', () => {
  it.each(tools)(
    '$name follows the rules of MCP clients',
    ({ name, description, inputSchema, annotations }) => {
      expect(name).toMatch(/^[a-z][a-z_]{0,39}$/);
      expect(description.length).toBeLessThan(2048);
      expect(Buffer.byteLength(JSON.stringify(inputSchema))).toBeLessThan(5000);
      expectTyped(inputSchema);
      new Ajv({ strict: true }).compile(inputSchema);
      new Ajv2020({ strict: true }).compile(inputSchema);
      expect(annotations?.readOnlyHint ?? false).toBe(/_query$|^system_/.test(name));
    },
  );

  it('lists every action once', () => {
    const listed = tools.flatMap(({ name, inputSchema }) =>
      inputSchema.properties.action.enum.map((action) => `${name}.${action}`),
    );
    expect(listed.sort()).toEqual([...new Set(actionsOf().map(({ name }) => name))].sort());
  });

  it('stays within 4,000 tokens', () => {
    expect(countTokens(JSON.stringify({ tools }))).toBeLessThanOrEqual(4000);
  });
});

it.each([...generatedFiles()])('%s is up to date (npm run contract:update)', (path, text) => {
  expect(readFileSync(path, 'utf8') === text).toBe(true);
});

describe('validation', () => {
  it.each(actionsOf())('accepts the example of $name, also with stringified values', (action) => {
    const { tool } = splitActionName(action.name);
    const stringified = Object.entries(exampleOf(action)).map(([field, value]) => [
      field,
      typeof value === 'string' || !action.input.properties[field].type ? value : JSON.stringify(value),
    ]);
    expect(validateCall(tool, exampleOf(action)).input).toEqual(action.example);
    expect(validateCall(tool, Object.fromEntries(stringified)).input).toEqual(action.example);
  });

  it('says where a value goes that an op has beside its node', () => {
    const ops = [{ op: 'set', node: 'A', position: [0, 0] }];
    expect(() => validateCall('scene_edit', { action: 'batch', projectId: 'p', document: 'd', ops })).toThrow(
      /no field "position" in ops\[0\].*go in props/,
    );
  });

  it('keeps text that looks like JSON, and drops nulls', () => {
    const args = { action: 'get', projectId: 'p', document: '12', node: '{}', component: null };
    expect(validateCall('scene_query', args).input).toEqual({ projectId: 'p', document: '12', node: '{}' });
  });

  it('keeps a null that clears a property', () => {
    const ops = [{ op: 'set', node: 'A', components: { Sprite: { spriteFrame: null } } }];
    const args = { action: 'batch', projectId: 'p', document: 'd', ops: ops.map((op) => JSON.stringify(op)) };
    expect(validateCall('scene_edit', args).input.ops).toEqual(ops);
  });

  const target = { projectId: 'p', document: 'd' };
  it.each([
    ['scene_qurey', { action: 'tree' }, 'Did you mean "scene_query"?'],
    ['scene_query', { action: 'tre' }, 'Did you mean "tree"?'],
    ['scene_query', { action: 'batch' }, 'Did you mean scene_edit.batch?'],
    ['scene_query', {}, 'needs an action'],
    ['scene_query', { action: 'tree', ...target, dept: 1 }, 'Did you mean "depth"?'],
    ['scene_query', { action: 'tree', projectId: 'p', documnet: 'd' }, 'Did you mean "document"?'],
    ['scene_query', { action: 'tree', ...target, depth: 'deep' }, 'depth must be integer, but is "deep"'],
    ['scene_edit', { action: 'batch', ...target, ops: [{ op: 'delte' }] }, 'ops[0].op must be one of'],
  ])('%s %j names the fault', (tool, args, message) => {
    expect(refusalOf(tool, args)).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining(message),
      next: expect.any(String),
    });
  });

  it('refuses endless nesting and too many ops by naming the limit', () => {
    const spec = `${'{"children":['.repeat(50_000)}${']}'.repeat(50_000)}`;
    expect(refusalOf('scene_edit', { action: 'apply', ...target, spec }).code).toBe('LIMIT_EXCEEDED');
    const ops = Array(5001).fill({ op: 'delete', node: 'A' });
    expect(refusalOf('scene_edit', { action: 'batch', ...target, ops }).message).toContain('5000');
  });

  it('answers any arguments with an input or a refusal', () => {
    const calls = fc.constantFrom(...actionsOf()).chain((action) => {
      const field = fc.constantFrom('__proto__', 'constructor', ...Object.keys(action.input.properties));
      return fc.tuple(fc.constant(action), fc.dictionary(field, fc.oneof(fc.jsonValue(), fc.json())));
    });
    fc.assert(
      fc.property(calls, ([action, fields]) => {
        try {
          validateCall(splitActionName(action.name).tool, { ...exampleOf(action), ...fields });
          return Object.keys(Object.prototype).length === 0;
        } catch (error) {
          return error instanceof Refusal;
        }
      }),
      { seed: 7, numRuns: 2000 },
    );
  });
});

it('describes what a write answers besides its manifest', () => {
  expect(describeActions('project_edit.repair').output).toMatch(/,error\?,missing\?,next\?}$/);
  expect(describeActions('project_edit.merge').output).toContain(',conflicts?');
  expect(describeActions('scene_edit.batch').output).toMatch(/,error\?}$/);
});
