import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CocosDocument, parseJsonText, rewriteJsonText } from '../../src/documents';
import { attempt } from '../../src/errors';

const URL = 'db://assets/a.scene';
const HEAD = [{ __type__: 'cc.SceneAsset', scene: { __id__: 1 } }, { __type__: 'cc.Scene' }];
const item = (n: number) => ({ n, scale: 1, list: [{ a: n }, { b: '},\n  {' }], text: '字'.repeat(900) });
const ELEMENTS = [...HEAD, ...Array.from({ length: 60 }, (_, n) => item(n))];
const PLAIN = JSON.stringify(ELEMENTS, null, 2);
const TEXTS = [
  PLAIN,
  `\uFEFF${JSON.stringify(ELEMENTS, null, '\t').replaceAll('\n', '\r\n')}\r\n`,
  PLAIN.replaceAll('"scale": 1', '"scale": 1.0'),
  // The indentation of an inner object suggests a cut where none can be.
  PLAIN.replaceAll('\n      },', '\n  },'),
];

it('parses only what changed, and shares the rest with the earlier version', () => {
  const earlier = CocosDocument.parse(URL, PLAIN);
  const { elements } = CocosDocument.parse(URL, PLAIN.replace('"n": 30', '"n": -300'), earlier);
  expect(elements).toEqual(ELEMENTS.with(32, { ...item(30), n: -300 }));
  expect(elements.filter((element, index) => element !== earlier.elements[index]).length).toBeLessThan(12);
});

it('reads any next version as it reads that text alone, broken ones too', () => {
  const junk = fc.constantFrom('', ',', ' ', '7', '}', ']', '[', ',{}', '{},', '"', '\u00A0');
  const change = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(0, 0, 1, 'item'), junk);
  const property = fc.property(
    fc.constantFrom(...TEXTS),
    fc.array(change, { maxLength: 4 }),
    (first, changes) => {
      let earlier = CocosDocument.parse(URL, first);
      for (const [where, offset, length, inserted] of changes) {
        const ends = [...earlier.text.matchAll(/\n(\t| {2})\}/g)].map((end) => end.index + end[0].length);
        const place = Math.min(where % (ends.length + 20), ends.length - 1);
        const end = length === 'item' ? (ends[place + 9] ?? ends.at(-1)) : ends[place] + length;
        const text =
          earlier.text.slice(0, ends[place] + offset) + inserted + earlier.text.slice(end + offset);
        const [read, alone] = [
          attempt(() => CocosDocument.parse(URL, text, earlier)),
          attempt(() => new CocosDocument(URL, text)),
        ];
        expect(read instanceof Error ? read : JSON.stringify(read.elements)).toEqual(
          alone instanceof Error ? alone : JSON.stringify(alone.elements),
        );
        if (read instanceof CocosDocument) earlier = read;
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 200 });
});

it('rewrites a text piece by piece as it rewrites the whole', () => {
  const change = fc.tuple(fc.constantFrom('set', 'add', 'move', 'delete'), fc.nat(), fc.nat());
  const property = fc.property(
    fc.constantFrom(...TEXTS),
    fc.array(change, { maxLength: 4 }),
    (text, changes) => {
      const document = CocosDocument.parse(URL, text);
      const list = document.elements.map((element, origin) => ({ element, origin }));
      for (const [kind, first, second] of changes) {
        const at = first % list.length;
        if (kind === 'set') list[at].element = { ...list[at].element, n: second };
        else if (kind === 'add')
          list.splice(first % (list.length + 1), 0, { element: item(second), origin: -1 });
        else if (kind === 'move') list.splice(second % list.length, 0, ...list.splice(at, 1));
        else list.splice(at, second % 14);
      }
      const [after, origins] = [list.map(({ element }) => element), list.map(({ origin }) => origin)];
      const rewritten = document.textFor(after, origins);
      expect(JSON.stringify(parseJsonText(rewritten, URL))).toBe(JSON.stringify(after));
      expect(rewritten).toBe(rewriteJsonText(text, [...document.elements], after, origins));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 150 });
});
