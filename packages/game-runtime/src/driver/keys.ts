import { didYouMean, quote, Refusal } from '@cocos-mcp/contract';

const numbered = (prefix: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => `${prefix}${first + index}`);

/** The values of `KeyboardEvent.code` that the engine turns into a key. */
const CODES = [
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`),
  ...numbered('Digit', 0, 9),
  ...numbered('Numpad', 0, 9),
  ...numbered('F', 1, 12),
  ...['Left', 'Right', 'Up', 'Down'].map((side) => `Arrow${side}`),
  ...['Shift', 'Control', 'Alt', 'Bracket'].flatMap((key) => [`${key}Left`, `${key}Right`]),
  ...['Multiply', 'Add', 'Subtract', 'Decimal', 'Divide', 'Enter'].map((key) => `Numpad${key}`),
  ...'Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Pause CapsLock'.split(' '),
  ...'NumLock ScrollLock Semicolon Equal Comma Minus Period Slash Backslash Backquote Quote'.split(' '),
];

const ALIASES = new Map([
  [' ', 'space'],
  ['esc', 'escape'],
  ['return', 'enter'],
  ['dash', 'minus'],
]);

/** Takes a browser's code (`KeyA`), the engine's name (`KEY_A`) or the plain one (`a`, `left`, `shift`). */
export function keyCode(key: string): string {
  const lower = key
    .toLowerCase()
    .replaceAll('_', '')
    .replace('ctrl', 'control')
    .replace(/^num(?=\d)/, 'numpad');
  const name = ALIASES.get(lower) ?? lower;
  const spellings = [name, `key${name}`, `digit${name}`, `arrow${name}`, `${name}left`];
  const code = CODES.find((known) => spellings.includes(known.toLowerCase()));
  if (code && name !== '') return code;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `There is no key ${quote(key)}.${didYouMean(key, CODES)}`,
    'Name one key, such as ArrowLeft, Space, Enter or a.',
  );
}
