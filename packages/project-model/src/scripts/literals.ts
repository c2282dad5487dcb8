// What a script spells out, wherever in its code that is.
import type { Node, ObjectProperty, Program } from '@babel/types';
import { lineAt } from '../files/text';
import { calleeOf, NAME_CHARACTER, nameOf, parseScript, unwrapped, walk } from './syntax';
import { followValues, holderName, type Passed } from './value-flow';

export interface ScriptString extends Passed {
  text: string;
  line: number;
  /** The name of the member that it is assigned to. */
  member?: string;
  /** Where the source has the text, without its quotes. Absent in a script that does not parse. */
  range?: [start: number, end: number];
}

export interface Literals {
  strings: ScriptString[];
  /** The modules that it imports, in written order. */
  specifiers: ScriptString[];
  /** The variables and members whose value goes to a call or to another `holder`, named like one. */
  passedNames: (Passed & { name: string })[];
}

const QUOTED = new RegExp(
  String.raw`(?:(${NAME_CHARACTER}{1,80})\(\s*)?(['"\`])(?!\$\{)([^'"\`\n]+?)(\$\{|\2(?:\s*\+)?)`,
  'g',
);
const IMPORTED = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]*)['"]/g;
/** To the end of a line with a path where an import can have one: after its keyword, a comment or a line break. */
const MAY_IMPORT = /(?:from|import|require|\*\/|^)[ \t(]*['"](?:\.|db:).*/gm;

export function readLiterals(text: string, url: string): Literals {
  const program = parseScript(text, url);
  return program instanceof Error ? literalsByPattern(text) : literalsOf(program);
}

/** The names that `ccclass` is called with, as a decorator or as compiled JavaScript does. */
export function statedClassNames({ strings }: Literals): string[] {
  return strings.filter(({ callee }) => callee === 'ccclass').map(({ text }) => text);
}

/** What a script imports from the project. Imports stand at the top, so the rest seldom has to be parsed. */
export function readSpecifiers(text: string, url: string): string[] {
  const last = [...text.matchAll(MAY_IMPORT)].at(-1);
  if (!last) return [];
  const head = parseScript(text.slice(0, last.index + last[0].length), url);
  const { specifiers } = head instanceof Error ? readLiterals(text, url) : literalsOf(head);
  return specifiers.map(({ text }) => text).filter(isInProject);
}

export function isInProject(specifier: string): boolean {
  return /^(\.|db:)/.test(specifier);
}

function literalsOf(program: Program): Literals {
  const literals: Literals = { strings: [], specifiers: [], passedNames: [] };
  const places = new Map<Node, Passed>();
  const note = (part: Node | null | undefined, passed: Passed | undefined): void => {
    if (part && passed) places.set(unwrapped(part), passed);
  };
  walk(program, (node, parent) => {
    const place = places.get(node);
    followValues(node, place, note);
    const line = node.loc?.start.line ?? 0;
    const isAssigned = parent?.type === 'AssignmentExpression' && parent.left.type === 'MemberExpression';
    const member = isAssigned ? calleeOf(parent.left) : undefined;
    if (node.type === 'StringLiteral') {
      const range: ScriptString['range'] = [Number(node.start) + 1, Number(node.end) - 1];
      if (namesModule(parent) || place?.callee === 'import' || place?.callee === 'require')
        literals.specifiers.push({ text: node.value, line, range });
      else if (node.value) literals.strings.push({ ...place, text: node.value, line, member, range });
    } else if (node.type === 'TemplateLiteral' && node.quasis[0]?.value.cooked) {
      const [{ value, start, end }] = node.quasis;
      const [text, open] = [String(value.cooked), place?.open || node.expressions.length > 0];
      literals.strings.push({ ...place, text, line, open, member, range: [Number(start), Number(end)] });
    } else if (place?.callee || place?.holder) {
      const name = holderName(node);
      if (name) literals.passedNames.push({ ...place, name });
    }
  });
  literals.strings.sort((a, b) => a.line - b.line);
  literals.specifiers.reverse();
  return literals;
}

function namesModule(node: Node | undefined): boolean {
  return (
    node !== undefined && ('source' in node || /^TS(ImportType|ExternalModuleReference)$/.test(node.type))
  );
}

/** A script that does not parse will need the same modules and assets once it is mended. */
function literalsByPattern(source: string): Literals {
  const strings = source.split('\n').flatMap((code, index) =>
    [...code.matchAll(QUOTED)].map(([, callee, quote, text = '', end]) => ({
      text,
      line: index + 1,
      open: end !== quote,
      callee,
    })),
  );
  const specifiers = [...source.matchAll(IMPORTED)].map(({ 1: text = '', index }) => ({
    text,
    line: lineAt(source, index),
  }));
  return { strings, specifiers, passedNames: [] };
}

/** Where the text has the first plain value of an object's key, such as the `1` of `port: 1`. Quotes are left out. */
export function optionRange(
  text: string,
  url: string,
  key: string,
): [start: number, end: number] | undefined {
  const program = parseScript(text, url);
  if (program instanceof Error) {
    const option = new RegExp(String.raw`\b${key}:\s*(?:(['"])((?:\\.|(?!\1)[^\\\r\n])*)\1|(\d+))`, 'd');
    const [, , quoted, number] = option.exec(text)?.indices ?? [];
    return quoted ?? number;
  }
  let first: ObjectProperty['value'] | undefined;
  walk(program, (node) => {
    if (
      node.type === 'ObjectProperty' &&
      nameOf(node.key, node.computed) === key &&
      /^(String|Numeric)Literal$/.test(node.value.type)
    )
      first = node.value;
  });
  const quote = first?.type === 'StringLiteral' ? 1 : 0;
  return first && [Number(first.start) + quote, Number(first.end) - quote];
}
