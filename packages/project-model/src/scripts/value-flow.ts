// Where the value of an expression goes, as far as the code around it tells.
import type { CallExpression, Node, OptionalCallExpression } from '@babel/types';
import { calleeOf, nameOf, unwrapped } from './syntax';

export interface Passed {
  /** More is joined to it at run time, as in `'ui/' + name`. */
  open?: boolean;
  /** It is joined to the end of something, as in `host + 'data/a'`. */
  isTail?: boolean;
  /** The name of the function that it is passed to. */
  callee?: string;
  /** What that function is called on, as `director` in `director.loadScene`. */
  owner?: string;
  /** Of the argument, from 0. */
  position?: number;
  /** The variable that it is the value of, or the member, with a dot before its name. */
  holder?: string;
}

function memberName(key: Node, computed?: boolean): string | undefined {
  const name = nameOf(key, computed);
  return name && `.${name}`;
}

/** As `holder` has it. */
export function holderName(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  const isMember = node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
  return isMember ? memberName(node.property, node.computed) : undefined;
}

type Note = (part: Node | null | undefined, passed: Passed | undefined) => void;

function followCall(
  node: CallExpression | OptionalCallExpression,
  own: Passed | undefined,
  note: Note,
): void {
  const callee = calleeOf({ ...node, type: 'CallExpression' });
  const object = 'object' in node.callee ? unwrapped(node.callee.object) : undefined;
  const owner = object && calleeOf(object);
  for (const [position, argument] of node.arguments.entries()) note(argument, { callee, owner, position });
  const [first] = node.arguments;
  if (callee === 'join') note(object, { ...own, open: true });
  else if (/^(forEach|map)$/.test(callee ?? '') && first && 'params' in first && first.params[0])
    note(object, { holder: holderName(first.params[0]) });
}

/** Tells `note` where the parts of a node go, given where the node itself goes. */
export function followValues(node: Node, own: Passed | undefined, note: Note): void {
  switch (node.type) {
    case 'CallExpression':
    case 'OptionalCallExpression':
      followCall(node, own, note);
      break;
    case 'MemberExpression':
      if (node.computed) note(node.object, own);
      break;
    case 'ForOfStatement':
      if (node.left.type === 'VariableDeclaration' && node.left.declarations[0])
        note(node.right, { holder: holderName(node.left.declarations[0].id) });
      break;
    case 'BinaryExpression':
      if (node.operator !== '+') break;
      note(node.left, { ...own, open: true });
      note(node.right, { ...own, open: true, isTail: true });
      break;
    case 'TemplateLiteral':
      for (const [index, part] of node.expressions.entries())
        note(part, {
          ...own,
          open: true,
          isTail: own?.isTail || index > 0 || node.quasis[0]?.value.raw !== '',
        });
      break;
    case 'ArrayExpression':
      for (const element of node.elements) note(element, own);
      break;
    case 'ConditionalExpression':
      for (const branch of [node.consequent, node.alternate]) note(branch, own);
      break;
    case 'LogicalExpression':
      for (const side of [node.left, node.right]) note(side, own);
      break;
    case 'VariableDeclarator':
      note(node.init, { holder: holderName(node.id) });
      break;
    case 'AssignmentExpression':
      note(node.right, { holder: holderName(node.left) });
      break;
    case 'ObjectProperty':
    case 'ClassProperty':
      note(node.value, { holder: memberName(node.key, node.computed) });
      break;
    case 'TSEnumMember':
      note(node.initializer, { holder: memberName(node.id) });
  }
}
