import type { ClassMethod, Decorator, Node } from '@babel/types';
import type { Constant, ConstantFolder } from './constants';
import type { DeclaredClass, Scope } from './module';
import { nameOf, ownMemberName, unwrapped, walk } from './syntax';

type Options = Map<string, Constant | undefined>;

/** A field or accessor that carries one of the engine's decorators. */
export interface DecoratedMember {
  name: string;
  /** As `@property({...})` takes them, with the standalone decorators folded in. */
  options: Options;
  serialized: boolean;
  initializer?: Node | null;
  /** The constructor assigns it, so its initializer tells only its type. */
  constructed?: boolean;
  annotation?: Node | null;
  accessor?: AccessorBodies;
}

interface AccessorBodies {
  /** The member that the getter returns. */
  returns?: string;
  /** What the setter assigns, and whether that is its argument unchanged. Absent without a setter. */
  assigns?: Map<string, boolean>;
}

const SAVING = new Set(['serializable', 'formerlySerializedAs', 'editorOnly']);
/** Any of these makes the engine save the field only if it also has one of the above. */
const STANDALONE = new Set([
  ...SAVING,
  ...['editable', 'visible', 'tooltip', 'displayName', 'displayOrder', 'range', 'rangeStep', 'slide'],
  ...['disallowAnimation', 'override'],
]);
const TYPE_SHORTHANDS = new Map([
  ['integer', 'CCInteger'],
  ['float', 'CCFloat'],
  ['boolean', 'CCBoolean'],
  ['string', 'CCString'],
]);

/** The engine's decorators on a class or member, by their real names, with their arguments. */
export function decoratorsOf(
  decorators: Decorator[] | null | undefined,
  scope: Scope,
  folder: ConstantFolder,
): [name: string, args: (Constant | undefined)[]][] {
  return (decorators ?? []).flatMap(({ expression }): [string, (Constant | undefined)[]][] => {
    const constant = folder.fold(expression, scope);
    const [callee, args] = constant?.kind === 'call' ? [constant.callee, constant.args] : [constant, []];
    const name = callee?.kind === 'engine' ? /^_decorator\.(\w+)$/.exec(callee.path)?.[1] : undefined;
    return name ? [[name, args]] : [];
  });
}

export function decoratedMembers(declared: DeclaredClass, folder: ConstantFolder): DecoratedMember[] {
  const constructed = assignmentsIn(methodOf(declared, 'constructor', 'constructor'));
  return declared.node.body.body.flatMap((member): DecoratedMember[] => {
    if ((member.type !== 'ClassProperty' && member.type !== 'ClassMethod') || member.static) return [];
    const name = nameOf(member.key, member.computed);
    const described = describe(decoratorsOf(member.decorators, declared.scope, folder));
    if (name === undefined || !described) return [];
    if (member.type === 'ClassProperty') {
      const { value: initializer, typeAnnotation: annotation } = member;
      return [{ name, ...described, initializer, annotation, constructed: constructed.has(name) }];
    }
    const [getter, setter] = [methodOf(declared, name, 'get'), methodOf(declared, name, 'set')];
    const last = getter?.body.body.at(-1);
    const returns =
      last?.type === 'ReturnStatement' && last.argument ? ownMemberName(last.argument) : undefined;
    const accessor = { returns, assigns: setter && assignmentsIn(setter) };
    return [{ name, ...described, serialized: false, annotation: getter?.returnType, accessor }];
  });
}

function describe(
  decorators: ReturnType<typeof decoratorsOf>,
): Pick<DecoratedMember, 'options' | 'serialized'> | undefined {
  if (decorators.length === 0) return undefined;
  const options: Options = new Map();
  for (const [name, args] of decorators) {
    const [first] = args;
    const shorthand = TYPE_SHORTHANDS.get(name);
    if (shorthand) options.set('type', { kind: 'engine', path: shorthand });
    else if (name !== 'property')
      options.set(name, args.length > 0 ? first : { kind: 'primitive', value: true });
    else if (first?.kind === 'record' && !isEnumeration(first)) {
      for (const [option, value] of first.members) options.set(option, value);
    } else if (args.length > 0) options.set('type', first);
  }
  const names = decorators.map(([name]) => name);
  const stated = options.get('serializable');
  const asked = stated?.kind === 'primitive' ? stated.value === true : undefined;
  const standalone = names.some((name) => STANDALONE.has(name));
  return {
    options,
    serialized: standalone ? asked === true || names.some((name) => SAVING.has(name)) : asked !== false,
  };
}

/** `@property(Enum(Mode))` passes an enum where options usually go. */
function isEnumeration(record: Constant & { kind: 'record' }): boolean {
  return record.members.size > 0 && [...record.members.keys()].every((name) => /^[^a-z.]/.test(name));
}

function methodOf({ node }: DeclaredClass, name: string, kind: ClassMethod['kind']): ClassMethod | undefined {
  return node.body.body.find(
    (member): member is ClassMethod =>
      member.type === 'ClassMethod' && member.kind === kind && !member.static && nameOf(member.key) === name,
  );
}

/** The members that a method assigns, and whether each gets the method's argument as it came. */
function assignmentsIn(method: ClassMethod | undefined): Map<string, boolean> {
  const assigned = new Map<string, boolean>();
  if (!method) return assigned;
  const parameter = method.params[0] && nameOf(method.params[0]);
  const isParameter = (node: Node | undefined): boolean =>
    node !== undefined && unwrapped(node).type === 'Identifier' && nameOf(unwrapped(node)) === parameter;
  let reassigned = false;
  const note = (target: Node, value: Node | undefined): void => {
    const name = ownMemberName(target);
    if (name) assigned.set(name, (assigned.get(name) ?? true) && isParameter(value));
    reassigned ||= isParameter(target);
  };
  walk(method.body, (node) => {
    if (node.type === 'AssignmentExpression') note(node.left, node.operator === '=' ? node.right : undefined);
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      if (nameOf(node.callee.property) === 'set') note(node.callee.object, node.arguments[0]);
    }
  });
  return reassigned ? new Map([...assigned.keys()].map((name) => [name, false])) : assigned;
}

/** What a click handler can call: methods, and fields that hold a function. */
export function methodNames({ node }: Pick<DeclaredClass, 'node'>): string[] {
  return node.body.body.flatMap((member) => {
    if ((member.type !== 'ClassMethod' && member.type !== 'ClassProperty') || member.static) return [];
    const callable =
      member.type === 'ClassMethod'
        ? member.kind === 'method'
        : member.value?.type.endsWith('FunctionExpression');
    return (callable && nameOf(member.key, member.computed)) || [];
  });
}
