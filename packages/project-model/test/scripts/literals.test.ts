import { expect, it } from 'vitest';
import { optionRange, readLiterals, readSpecifiers, statedClassNames } from '../../src/scripts/literals';

const URL = 'db://assets/A.ts';
/** Each is whole code, with the specifier that it really imports. */
const PIECES = [
  ["import { a } from './a';", './a'],
  ['import {\r\n  b,\r\n} from\r\n  "../b";', '../b'],
  ["export * from /* why */ 'db://assets/c';", 'db://assets/c'],
  ["function load() {\n  return import('./d');\n}", './d'],
  ["import e = require('./e');", './e'],
  ["type F = import('./f').F;", './f'],
  ["import { Node } from 'cc';"],
  ["// import './gone';"],
  ["/*\nimport './gone';\n@ccclass('A')\n*/"],
  ["void `\nimport './gone';\n@ccclass('A')\n`;"],
  ["void '/*';"],
  ["/** Plain. */\n@ccclass('A')\nclass A {}"],
  ["@ccclass('B')\nclass B {}"],
];
const pairs = PIECES.flatMap((first) => PIECES.map((second) => [first, second]));

it('finds the imports of code, and none in comments and strings', () => {
  for (const pair of pairs) {
    const text = pair.map(([code]) => code).join('\n');
    expect(readSpecifiers(text, URL), text).toEqual(pair.flatMap(([, specifier]) => specifier ?? []));
  }
});

it('reads a script that does not parse by its text', () => {
  const text = "class {{\nimport './a';\n@ccclass('A')";
  expect([readSpecifiers(text, URL), statedClassNames(readLiterals(text, URL))]).toEqual([['./a'], ['A']]);
});

it('reads names in Chinese or with a dollar sign in a script that does not parse', () => {
  const text = "class {{\nload图片('ui/$coin');\nload(`a$/\u0024{name}`);\nload(`\u0024{folder}/b`);";
  expect(readLiterals(text, URL).strings).toEqual([
    { text: 'ui/$coin', line: 2, open: false, callee: 'load图片' },
    { text: 'a$/', line: 3, open: true, callee: 'load' },
  ]);
});

it.each([
  ["\uFEFF// port: 1, id: 'old'\nconnect({ id: 'x', port: 2 }, { port: 3 });"],
  ["connect({ id: 'x', port: 2 "],
])('finds the options in %j', (text) => {
  expect(['id', 'port'].map((key) => text.slice(...optionRange(text, URL, key)))).toEqual(['x', '2']);
});
