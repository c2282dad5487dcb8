// The presses that a script listens for in code, and the parts of the script that they run.
import type { Node } from '@babel/types';
import { isFunction, lineOf, visitCode } from './places';
import { calleeOf, nameOf, ownMemberName, parseScript, unwrapped, walk } from './syntax';

/** A method, or a function that is written in place. */
export interface Routine {
  lines: [first: number, last: number];
  /** The fields and methods of `this` that it names. */
  members: Set<string>;
}

export interface Listener {
  /** The field of `this` that leads to the node: `node` for its own. Nothing when it is found in another way. */
  field?: string;
  line: number;
  /** A method's name, or the function. */
  handler?: string | Routine;
}

export interface Wiring {
  listeners: Listener[];
  methods: Map<string, Routine>;
}

const PRESS = /^(click|touch[-_](start|end)|toggle)$/i;

function routineOf(node: Node): Routine {
  const members = new Set<string>();
  walk(node, (each) => members.add(ownMemberName(each) ?? ''));
  return { lines: [lineOf(node), node.loc?.end.line ?? 0], members };
}

/** What `.name` is read from, or else the expression itself. */
function without(name: string, expression: Node): Node {
  const node = unwrapped(expression);
  return 'object' in node && calleeOf(node) === name ? unwrapped(node.object) : node;
}

export function readWiring(text: string, url: string): Wiring {
  const wiring: Wiring = { listeners: [], methods: new Map() };
  const program = parseScript(text, url);
  if (program instanceof Error) return wiring;
  visitCode(program, ({ node }) => {
    if (
      node.type === 'ClassMethod' ||
      (node.type === 'ClassProperty' && node.value && isFunction(node.value))
    )
      wiring.methods.set(nameOf(node.key, node.computed) ?? '', routineOf(node));
    if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression') return;
    const [event, given] = node.arguments;
    const owner = without('once', without('on', node.callee));
    if (owner === node.callee || !event || !given || !PRESS.test(calleeOf(event) ?? '')) return;
    const handler = given.type === 'CallExpression' ? without('bind', given.callee) : given;
    wiring.listeners.push({
      field: ownMemberName(owner) ?? ownMemberName(without('node', owner)),
      line: lineOf(node),
      handler: isFunction(handler) ? routineOf(handler) : ownMemberName(handler),
    });
  });
  return wiring;
}

/** A handler, and the methods of its script that it leads to. */
export function routinesFrom({ methods }: Wiring, handler: Listener['handler']): Routine[] {
  const reached = new Set([typeof handler === 'string' ? methods.get(handler) : handler]);
  for (const routine of reached) for (const name of routine?.members ?? []) reached.add(methods.get(name));
  return [...reached].flatMap((routine) => routine ?? []);
}
