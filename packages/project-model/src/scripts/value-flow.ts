// Where the value of an expression goes, as far as the code around it tells.
import type { Node } from '@babel/types';
import { calleeOf, nameOf } from './syntax';

export interface Passed {
  /** More is joined to it at run time, as in `'ui/' + name`. */
  open?: boolean;
  /** It is joined to the end of something, as in `host + 'data/a'`. */
  isTail?: boolean;
  /** The name of the function that it is passed to. */
  callee?: string;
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

/** Tells `note` where the parts of a node go, given where the node itself goes. */
export function followValues(
  node: Node,
  own: Passed | undefined,
  note: (part: Node | null | undefined, passed: Passed | undefined) => void,
): void {
  switch (node.type) {
    case 'CallExpression':
    case 'OptionalCallExpression': {
      const callee = calleeOf({ ...node, type: 'CallExpression' });
      for (const argument of node.arguments) note(argument, { callee });
      break;
    }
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
