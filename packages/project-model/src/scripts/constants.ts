import type { CallExpression, NewExpression, Node, ObjectExpression, TSEnumDeclaration } from '@babel/types';
import { engineEnum } from '../classes/engine';
import type { Binding, DeclaredClass, Scope } from './module';
import type { ScriptSources } from './sources';
import { nameOf, unwrapped } from './syntax';

/** What an expression is known to be without running it. Undefined stands for anything else. */
export type Constant =
  | { kind: 'primitive'; value: null | boolean | number | string }
  | { kind: 'list'; items: (Constant | undefined)[] }
  | { kind: 'record'; members: Map<string, Constant | undefined>; bitmask?: boolean }
  /** An export of `cc`, such as `Sprite.Type`, or a JavaScript global. */
  | { kind: 'engine'; path: string }
  | { kind: 'class'; declared: DeclaredClass }
  | { kind: 'scope'; scope: Scope }
  | { kind: 'call'; callee: Constant | undefined; args: (Constant | undefined)[] };

const GLOBALS = new Set(['Array', 'String', 'Number', 'Boolean', 'Math']);
const GLOBAL_NUMBERS: Record<string, number> = {
  'Math.PI': Math.PI,
  'Number.MAX_VALUE': Number.MAX_VALUE,
  'Number.MAX_SAFE_INTEGER': Number.MAX_SAFE_INTEGER,
};
const OPERATORS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '|': (a, b) => a | b,
  '&': (a, b) => a & b,
};

function primitive(value: null | boolean | number | string | undefined): Constant | undefined {
  if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) return undefined;
  return { kind: 'primitive', value };
}

export function primitiveOf(constant: Constant | undefined): null | boolean | number | string | undefined {
  return constant?.kind === 'primitive' ? constant.value : undefined;
}

export function numberOf(constant: Constant | undefined): number | undefined {
  const value = primitiveOf(constant);
  return typeof value === 'number' ? value : undefined;
}

function withoutTexts(constant: Constant | undefined): Constant | undefined {
  switch (constant?.kind) {
    case 'primitive':
      return typeof constant.value === 'string' ? undefined : constant;
    case 'list':
      return { ...constant, items: constant.items.map(withoutTexts) };
    case 'call':
      return { ...constant, args: constant.args.map(withoutTexts) };
    case 'record': {
      const members = [...constant.members].map(([name, value]) => [name, withoutTexts(value)] as const);
      return { ...constant, members: new Map(members) };
    }
    default:
      return constant;
  }
}

/** Folds constants across a project's modules. */
export class ConstantFolder {
  /** Also holds what is being folded, so that a cycle ends as unknown. */
  private readonly folded = new Map<Node, Constant | undefined>();

  constructor(private readonly sources: ScriptSources) {}

  fold(expression: Node | null | undefined, scope: Scope): Constant | undefined {
    if (!expression) return undefined;
    const node = unwrapped(expression);
    if (!this.folded.has(node)) this.folded.set(node, undefined).set(node, this.compute(node, scope));
    return this.folded.get(node);
  }

  private compute(node: Node, scope: Scope): Constant | undefined {
    switch (node.type) {
      case 'NullLiteral':
        return primitive(null);
      case 'BooleanLiteral':
      case 'NumericLiteral':
      case 'StringLiteral':
        return primitive(node.value);
      case 'TemplateLiteral':
        return node.expressions.length === 0 ? primitive(node.quasis[0]?.value.cooked) : undefined;
      case 'UnaryExpression': {
        const value = numberOf(this.fold(node.argument, scope));
        const signs: Record<string, number> =
          value === undefined ? {} : { '-': 0 - value, '+': value, '~': ~value };
        return primitive(signs[node.operator]);
      }
      case 'BinaryExpression': {
        const [a, b] = [node.left, node.right].map((side) => primitiveOf(this.fold(side, scope)));
        if (typeof a === 'number' && typeof b === 'number')
          return primitive(OPERATORS[node.operator]?.(a, b));
        return node.operator === '+' && typeof a === 'string' && typeof b === 'string'
          ? primitive(a + b)
          : undefined;
      }
      case 'ArrayExpression':
        return { kind: 'list', items: node.elements.map((item) => this.fold(item, scope)) };
      case 'ObjectExpression':
        return this.record(node, scope);
      case 'Identifier':
        return this.named(node.name, scope);
      case 'MemberExpression':
        return this.member(this.fold(node.object, scope), nameOf(node.property, node.computed));
      case 'TSQualifiedName':
        return this.member(this.fold(node.left, scope), node.right.name);
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node, scope);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return { kind: 'class', declared: { node, scope } };
      case 'TSEnumDeclaration':
        return this.enumeration(node, scope);
      case 'TSModuleDeclaration':
        return { kind: 'scope', scope: scope.namespaces.get(node) ?? scope };
      default:
        return undefined;
    }
  }

  private named(name: string, from: Scope): Constant | undefined {
    for (let scope: Scope | undefined = from; scope; scope = scope.outer) {
      const binding = scope.names.get(name);
      if (binding) return this.bound(binding, scope);
    }
    if (name === 'cc') return { kind: 'engine', path: '' };
    return GLOBALS.has(name) ? { kind: 'engine', path: name } : undefined;
  }

  private bound(
    binding: Binding,
    scope: Scope,
    seen: Set<Scope | Binding> = new Set(),
  ): Constant | undefined {
    if (seen.has(binding)) return undefined;
    seen.add(binding);
    const start =
      'node' in binding ? this.fold(binding.node, binding.scope) : this.imported(binding.from, scope);
    return binding.members.reduce((owner, name) => this.member(owner, name, seen), start);
  }

  private imported(specifier: string, importer: Scope): Constant | undefined {
    if (specifier === 'cc') return { kind: 'engine', path: '' };
    const url = this.sources.resolve(specifier, importer.url);
    const module = url !== undefined && this.sources.mayBeShown(url) ? this.sources.module(url) : undefined;
    return module && { kind: 'scope', scope: module.scope };
  }

  private member(
    owner: Constant | undefined,
    name?: string,
    seen: Set<Scope | Binding> = new Set(),
  ): Constant | undefined {
    if (!owner || name === undefined) return undefined;
    switch (owner.kind) {
      case 'record':
        return owner.members.get(name);
      case 'engine': {
        if (name === 'default' && owner.path === '') return owner;
        const path = owner.path ? `${owner.path}.${name}` : name;
        return primitive(engineEnum(owner.path)?.[name] ?? GLOBAL_NUMBERS[path]) ?? { kind: 'engine', path };
      }
      case 'scope':
        return this.shown(this.exported(owner.scope, name, seen), owner.scope);
      case 'class': {
        const { node, scope } = owner.declared;
        const field = node.body.body.find(
          (member) => member.type === 'ClassProperty' && member.static && nameOf(member.key) === name,
        );
        if (field?.type === 'ClassProperty') return this.shown(this.fold(field.value, scope), scope);
        const namespace = scope.namespaces.get(node);
        return namespace && this.shown(this.exported(namespace, name, seen), scope);
      }
      default:
        return undefined;
    }
  }

  /** A linked script's classes and numbers are needed, but an import must not be a way to read its texts. */
  private shown(constant: Constant | undefined, from: Scope): Constant | undefined {
    return this.sources.isLinked(from.url) ? withoutTexts(constant) : constant;
  }

  private exported(scope: Scope, name: string, seen: Set<Scope | Binding>): Constant | undefined {
    const binding = scope.exports.get(name);
    if (binding) return this.bound(binding, scope, seen);
    if (seen.has(scope)) return undefined;
    seen.add(scope);
    // Every name passes for an export of `cc`, so it is asked last.
    for (const specifier of scope.reexports.toSorted((a, b) => Number(a === 'cc') - Number(b === 'cc'))) {
      const found = this.member(this.imported(specifier, scope), name, seen);
      if (found) return found;
    }
    return undefined;
  }

  private record(node: ObjectExpression, scope: Scope): Constant {
    const members = new Map<string, Constant | undefined>();
    for (const property of node.properties) {
      if (property.type === 'SpreadElement') {
        const spread = this.fold(property.argument, scope);
        if (spread?.kind !== 'record') members.set('...', undefined);
        else for (const [name, value] of spread.members) members.set(name, value);
      } else {
        const name = nameOf(property.key, property.computed);
        const known = property.type === 'ObjectProperty' && name !== undefined;
        members.set(name ?? '...', known ? this.fold(property.value, scope) : undefined);
      }
    }
    return { kind: 'record', members };
  }

  private enumeration(node: TSEnumDeclaration, outer: Scope): Constant {
    const members = new Map<string, Constant | undefined>();
    const constant: Constant = { kind: 'record', members };
    this.folded.set(node, constant);
    const scope: Scope = { ...outer, outer, names: new Map() };
    let next: number | undefined = 0;
    for (const member of node.members) {
      const name = nameOf(member.id) ?? '';
      const value: Constant | undefined = member.initializer
        ? this.fold(member.initializer, scope)
        : primitive(next);
      const number = numberOf(value);
      next = number === undefined ? undefined : number + 1;
      members.set(name, value);
      scope.names.set(name, { node, scope: outer, members: [name] });
    }
    return constant;
  }

  private call(node: CallExpression | NewExpression, scope: Scope): Constant | undefined {
    const callee = this.fold(node.callee, scope);
    const args = node.arguments.map((argument) => this.fold(argument, scope));
    const [first] = args;
    if (callee?.kind !== 'engine' || (callee.path !== 'Enum' && callee.path !== 'BitMask')) {
      return { kind: 'call', callee, args };
    }
    if (first?.kind !== 'record') return first;
    // `Enum` numbers each member that is -1 by its place.
    const members = [...first.members].map(([name, value], place): [string, Constant | undefined] => [
      name,
      numberOf(value) === -1 && unwrapped(node.arguments[0] as Node).type === 'ObjectExpression'
        ? primitive(place)
        : value,
    ]);
    return { kind: 'record', members: new Map(members), bitmask: callee.path === 'BitMask' };
  }
}
