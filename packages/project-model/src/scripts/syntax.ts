import { parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import { isTypeScript } from '../kinds/registry';

/** `recovered` gets the errors after which the parser could go on. */
export function parseScript(text: string, url: string, recovered: Error[] = []): Program | Error {
  try {
    const { program, errors } = parse(text, {
      sourceType: 'module',
      errorRecovery: true,
      attachComment: false,
      plugins: isTypeScript(url) ? ['typescript', 'decorators-legacy'] : ['decorators-legacy'],
    });
    recovered.push(...(errors ?? []));
    return program;
  } catch (error) {
    return error as Error;
  }
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value;
}

/** Every node from `root` down, each with its parent, the last written first. Iterative, as minified code nests deeply. */
export function walk(root: Node, visit: (node: Node, parent?: Node) => void): void {
  const pending: [Node, Node?][] = [[root]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    visit(node, parent);
    for (const value of Object.values(node)) {
      if (isNode(value)) pending.push([value, node]);
      else if (Array.isArray(value)) for (const item of value) if (isNode(item)) pending.push([item, node]);
    }
  }
}

/** Without the type assertions around it. */
export function unwrapped(node: Node): Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return unwrapped(node.expression);
    default:
      return node;
  }
}

/** The name that a key or a member access spells out. */
export function nameOf(key: Node, computed: boolean = false): string | undefined {
  if (key.type === 'StringLiteral' || key.type === 'NumericLiteral') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : undefined;
}

/** `f`, for `f`, `a.f` and `a.f()`. */
export function calleeOf(node: Node): string | undefined {
  const callee = node.type === 'CallExpression' ? node.callee : node;
  return callee.type === 'Import' ? 'import' : nameOf('property' in callee ? callee.property : callee);
}

/** `x`, for `this.x`. */
export function ownMemberName(expression: Node): string | undefined {
  const node = unwrapped(expression);
  const isOwn = node.type === 'MemberExpression' && node.object.type === 'ThisExpression';
  return isOwn ? nameOf(node.property, node.computed) : undefined;
}

/** A pattern for one character of an identifier. `\w` and `\b` know neither `$` nor Chinese. */
export const NAME_CHARACTER = String.raw`[\w$\u00aa-\ud7ff]`;

/** A pattern for an identifier with those that lead to it, such as `this.hero.node`. */
export const DOTTED_NAME = String.raw`(?:${NAME_CHARACTER}|\.)+`;
