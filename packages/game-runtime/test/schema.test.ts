import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findMismatch, findUnsupported } from '../src/schema';
import { plain } from '../src/values';

const small = fc.integer({ min: 0, max: 3 });
const name = fc.constantFrom('a', 'b', 'ab', '金', '😀');
const { value, schema } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(small, fc.constantFrom(null, true, false, 1.5, -1, ''), name),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(name, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
  schema: fc
    .oneof(
      { maxDepth: 3 },
      fc.oneof(
        fc.record({
          type: fc.constantFrom('object', 'array', 'string', 'number', 'integer', 'null', [
            'boolean',
            'string',
          ]),
        }),
        fc
          .tuple(
            fc.constantFrom(
              ...'minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minProperties maxProperties'.split(
                ' ',
              ),
            ),
            small,
          )
          .map(([keyword, limit]) => ({ [keyword]: limit })),
        fc.constantFrom({ pattern: '^a' }, { multipleOf: 2 }, { uniqueItems: true }),
        fc.record({ const: tie('value') }),
        fc.record({ enum: fc.array(tie('value'), { minLength: 1, maxLength: 3 }) }),
      ),
      fc.record(
        {
          properties: fc.dictionary(name, tie('schema'), { maxKeys: 2 }),
          patternProperties: fc.record({ '^a': tie('schema') }),
          additionalProperties: fc.oneof(fc.boolean(), tie('schema')),
          required: fc.uniqueArray(name, { maxLength: 1 }),
        },
        { requiredKeys: [] },
      ),
      fc.record({ items: fc.oneof(tie('schema'), fc.tuple(tie('schema'))), additionalItems: fc.boolean() }),
      fc
        .tuple(fc.constantFrom('allOf', 'anyOf', 'oneOf'), tie('schema'), tie('schema'))
        .map(([keyword, ...parts]) => ({ [keyword]: parts })),
      fc.record({ not: tie('schema') }),
    )
    .map((made) => JSON.parse(JSON.stringify(made))),
}));

it('accepts exactly what Ajv accepts', () => {
  const ajv = new Ajv({ strict: false, validateSchema: false, meta: false });
  const verdicts = new Set();
  fc.assert(
    fc.property(schema, fc.array(value, { minLength: 10 }), (rules, inputs) => {
      const accepts = ajv.compile(rules);
      for (const input of inputs) {
        verdicts.add(accepts(input));
        expect(findMismatch(input, rules, 'input') === undefined).toBe(accepts(input));
      }
    }),
    { seed: 5, numRuns: 400 },
  );
  expect(verdicts.size).toBe(2);
});

it('finds a keyword that it would overlook, but not a field of that name', () => {
  expect(findUnsupported({ properties: { a: { anyOf: [{ items: { $ref: '#' } }] } } })).toBe('$ref');
  expect(findUnsupported({ properties: { if: { type: 'string' } } })).toBeUndefined();
});

it('turns any value into JSON without losing a part in silence', () => {
  const loop = {
    map: new Map([['a', 1n]]),
    set: new Set([Number.NaN]),
    at: new Date(0),
    bytes: Uint8Array.of(1),
  };
  expect(plain(Object.assign(loop, { loop }))).toEqual({
    map: [['a', '1']],
    set: ['NaN'],
    at: '1970-01-01T00:00:00.000Z',
    bytes: [1],
    loop: '[circular]',
  });
  fc.assert(
    fc.property(
      fc.json(),
      (text) => JSON.stringify(plain(JSON.parse(text))) === JSON.stringify(JSON.parse(text)),
    ),
    { seed: 5 },
  );
});
