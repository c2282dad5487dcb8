import { isRecord } from '@cocos-mcp/contract';
import { type Path, pathsIn, valueAt, withValueAt } from './examples';
import type { Dice } from './size';

const RESERVED = ['__proto__', 'constructor', 'prototype', 'toString', 'hasOwnProperty', 'valueOf', 'length'];
const KEYS = [
  ...RESERVED,
  ...[
    '__proto__.polluted',
    'constructor.prototype.polluted',
    'color.__proto__.polluted',
    'toString.polluted',
  ],
  ...['', '.', '0', '-1', '4294967295', 'clickEvents.99999999', 'a.b', '__type__', '__id__', '__uuid__'],
  ...['name', 'children', 'components', 'template', 'prefab', 'node', 'position', 'layer', 'size', 'type'],
];
const TEXTS = [
  ...RESERVED,
  ...[
    '',
    ' ',
    '/',
    '//',
    '.',
    '..',
    '*',
    '**?[(',
    '\0',
    '\uD800',
    '\n',
    '关卡 😀',
    '$&',
    '#',
    '#ggg',
    'NaN',
    '-1',
  ],
  ...[
    'db://',
    'db://assets',
    'db://assets/',
    'db://internal/',
    'db://assets/scenes',
    'n0',
    'Label#9',
    'Label#-1',
  ],
  ...[
    'db://assets/scenes/Level.scene',
    'db://assets/scenes/Menu.scene.meta',
    'db://assets/prefabs/Coin.prefab',
  ],
  ...[
    'db://assets/textures/gem.png/spriteFrame',
    'db://assets/resources/credits.json/x',
    'db://assets/a.anim',
  ],
  ...['db://internal/default_ui/default_sprite.png', '00000000-0000-0000-0000-000000000000@f9941'],
  ...['Canvas', 'Canvas/World/EastIsland/Row', 'Coin', 'cc.Node', 'cc.Component', 'Sprite', 'Player'],
  ...[
    '--output=x',
    'HEAD~9',
    'HEAD:..',
    '{',
    '[[]]',
    '{"__proto__":{"polluted":1}}',
    '[{"__proto__":{"polluted":1}}]',
  ],
  ...[
    `db://assets/${'x'.repeat(300)}`,
    'x'.repeat(100_000),
    '/a'.repeat(20_000),
    '*a'.repeat(200),
    '../'.repeat(999),
  ],
];
const NUMBERS = [0, -1, 0.5, 1e-320, 255.5, 2 ** 31, -(2 ** 53), 1e308];
const OTHERS = [null, true, false, [], {}, [null], [[]], [{}], [1, 'a'], [1e308, -1e308], [0, 0]];
const OBJECTS = [
  { toString: 1, valueOf: 1 },
  { constructor: { prototype: { polluted: 1 } } },
  JSON.parse('{"__proto__":{"polluted":1}}'),
  JSON.parse(`${'['.repeat(100)}${']'.repeat(100)}`),
  ...[-1, 0, 1, 2, 5, 1e9, 0.5, '1'].map((__id__) => ({ __id__ })),
  ...[{ __uuid__: 1 }, { __uuid__: '' }, { __type__: 'constructor' }, { __type__: 'cc.Node' }],
];

/** Half of the time of the type that belongs there, as that gets past a schema. */
export function badValue({ pick, below }: Dice, type: unknown): unknown {
  const fitting = { string: TEXTS, number: NUMBERS, integer: NUMBERS, object: OBJECTS }[String(type)];
  return pick(fitting && below(2) === 0 ? fitting : pick([TEXTS, NUMBERS, OTHERS, OBJECTS]));
}

/** A copy with one fault: a value that is wrong, missing, misplaced, misnamed or sent as text. */
export function damaged(dice: Dice, value, paths: Path[] = pathsIn(value), fields = {}) {
  const { pick, below } = dice;
  const declared = Object.keys(fields);
  if (declared.length > 0 && (paths.length === 0 || below(4) === 0)) {
    const field = pick(declared);
    const { type, enum: choices } = fields[field];
    return withValueAt(value, [field], choices && below(2) === 0 ? pick(choices) : badValue(dice, type));
  }
  if (paths.length === 0) return { [pick(KEYS)]: badValue(dice, 'string') };
  // The deeper of two, as a schema catches most faults near the top.
  const [path] = [pick(paths), pick(paths)].sort((a, b) => b.length - a.length);
  const old = valueAt(value, path);
  switch (below(9)) {
    case 0:
      return withValueAt(value, path, undefined);
    case 1:
      return withValueAt(value, path, valueAt(value, pick(paths)));
    case 2:
      return withValueAt(withValueAt(value, path, undefined), [...path.slice(0, -1), pick(KEYS)], old);
    case 3:
      return withValueAt(value, isRecord(old) ? [...path, pick(KEYS)] : path, badValue(dice, 'object'));
    case 4: {
      // JSON in a string passes the HTTP server's own check for `__proto__`.
      const inner = damaged(dice, value, paths);
      return withValueAt(inner, path.slice(0, 1), JSON.stringify(inner[path[0]]));
    }
    default:
      return withValueAt(value, path, badValue(dice, typeof old));
  }
}

/** A file as a crash, a merge or a careless hand leaves it. */
export function damagedText(dice: Dice, text: string, isJson = true): string {
  const { pick, below } = dice;
  const at = below(text.length);
  switch (below(isJson ? 12 : 4)) {
    case 0:
      return text.slice(0, at);
    case 1:
      return `${text.slice(0, at)}\n<<<<<<< HEAD\n=======\n>>>>>>> other\n${text.slice(at)}`;
    case 2:
      return text.slice(0, at) + String.fromCharCode(below(256)) + text.slice(at + 1);
    case 3:
      return pick(['', 'null', '[]', '{}', '[{}]', '0', '\0'.repeat(at), '['.repeat(100_000)]);
    case 4:
      return JSON.stringify(JSON.parse(text)).replace(
        /null|true|\[\]/,
        `${'['.repeat(20_000)}${']'.repeat(20_000)}`,
      );
    default: {
      const value = JSON.parse(text);
      const paths = pathsIn(value);
      // Links give a document its shape, so they get more than their share.
      const links = paths.filter((path) => /__id__|__uuid__|__type__|localID|propertyPath/.test(path.join()));
      return JSON.stringify(
        damaged(dice, value, links.length > 0 && below(2) === 0 ? links : paths),
        null,
        2,
      );
    }
  }
}

const WORDS = [
  ...RESERVED,
  '',
  '0',
  '-1',
  '0.5',
  '1e308',
  '4294967295',
  'NaN',
  '..',
  '&x;',
  '%',
  '\\',
  '<',
  '*a',
];

/** For XML and other text that is no JSON: also a wrong word or number, and a lost or repeated line. */
export function damagedWords(dice: Dice, text: string): string {
  const { pick, below } = dice;
  const way = below(8);
  if (way < 2) return damagedText(dice, text, false);
  const parts = [...text.matchAll([/.*\n/g, /[\w.]+/g, /-?\d[\d.]*/g][Math.floor(way / 2) - 1])];
  const { 0: part, index } = pick(parts.length > 0 ? parts : [/^/.exec(text)]);
  const other = way < 4 ? pick(['', part + part, pick(parts)[0]]) : pick(WORDS);
  return text.slice(0, index) + other + text.slice(index + part.length);
}

/** For a binary file, read as Latin-1. Four bytes are often a length or a number. */
export function damagedBytes(dice: Dice, bytes: string): string {
  if (dice.below(3) === 0) return damagedText(dice, bytes, false);
  const at = dice.below(bytes.length);
  const word = dice.pick(['\0\0\0\0', '\xff\xff\xff\xff', '\xff\xff\xff\x7f', '\0\0\x80\x7f', '\0\0\0\x01']);
  return bytes.slice(0, at) + word + bytes.slice(at + word.length);
}

/** In the way that suits the file. A `.glb` keeps its frame around damaged JSON half of the time. */
export function damagedFile(dice: Dice, content: string): string {
  if (content.startsWith('glTF') && dice.below(2) === 0) {
    const end = 20 + Buffer.from(content, 'latin1').readUInt32LE(12);
    const json = damagedText(dice, content.slice(20, end));
    const head = Buffer.from(content.slice(0, 20), 'latin1');
    head.writeUInt32LE(Math.ceil(json.length / 4) * 4, 12);
    head.writeUInt32LE(20 + head.readUInt32LE(12) + content.length - end, 8);
    return head.toString('latin1') + json.padEnd(head.readUInt32LE(12)) + content.slice(end);
  }
  if (content.includes('\0')) return damagedBytes(dice, content);
  return /^[[{]/.test(content) ? damagedText(dice, content) : damagedWords(dice, content);
}

/** Where the damage starts, for the report. */
export function excerpt(text: string, sound: string): string {
  let at = Math.max(text.indexOf('[[[['), 0);
  while (at < text.length && text[at] === sound[at]) at++;
  return text.slice(Math.max(at - 90, 0), at + 120).replace(/\s+/g, ' ');
}
