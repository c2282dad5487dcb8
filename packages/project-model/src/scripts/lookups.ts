// What a component's code expects to find: in its properties, and in the nodes and components around it.
import type { Node } from '@babel/types';
import { append } from '../maps';
import { closest, isFunction, lineOf, type Place, wrapped } from './places';
import { calleeOf, nameOf, ownMemberName, unwrapped } from './syntax';

/** From the component: `field` is one of its own, `scene` the root, and `child` takes a path. */
export type Step =
  | { to: 'field' | 'child'; name: string }
  | { to: 'component' | 'componentBelow'; name: string; type: Node }
  | { to: 'node' | 'parent' | 'scene'; name?: undefined };

export interface Lookup {
  steps: Step[];
  /** The same for the same steps. */
  key: string;
  line: number;
  method: string;
  /** Without it, each run of the method throws, or some do, or it reports an error of its own. */
  needed?: 'always' | 'sometimes' | 'demanded';
}

export interface ClassLookups {
  lookups: Lookup[];
  /** The members that it calls or reads from: its own, where there are no steps, or those of what it finds. */
  members: { steps: Step[]; name: string; line: number }[];
  /** The keys that some code tests, and so can do without. */
  optional: Set<string>;
  /** The fields that its code sets. */
  assigned: Set<string>;
  /** By method: those of its own that each run calls. Every method has an entry. */
  calls: Map<string, string[]>;
}

const READ = new Set([
  ...[
    'Identifier',
    'MemberExpression',
    'OptionalMemberExpression',
    'CallExpression',
    'OptionalCallExpression',
  ],
  ...['VariableDeclarator', 'AssignmentExpression', 'ReturnStatement', 'AwaitExpression'],
]);
const NEEDS_ARGUMENT = /^(instantiate|addChild)$/;
const BRANCH = /^(consequent|alternate|cases|handler|block)$/;
const LOOP = /^(For|While|DoWhile)/;

function keyOf(steps: Step[]): string {
  return JSON.stringify(steps.map(({ to, name }) => [to, name]));
}

function textOf(node: Node | undefined): string | undefined {
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

/** Gathers the places of one class, and then reads them. */
export class LookupReader {
  private readonly places: { place: Place; member: Place }[] = [];
  /** What is put into each variable: `this.x`, or a member's start and a local's name. */
  private readonly stores = new Map<string, (Node | undefined)[]>();
  private readonly members = new Map<Node | undefined, Place>();
  /** By member: where it first may end early. */
  private readonly exits = new Map<Place, number>();

  static reads({ node, key }: Place): boolean {
    return READ.has(node.type) && key !== 'property' && key !== 'key';
  }

  /** `member` is the method or field that holds the place. */
  visit(place: Place, member: Place): void {
    const { node } = place;
    if (node.type === 'VariableDeclarator' && node.init) this.store(node.id, node.init, member);
    else if (node.type === 'AssignmentExpression') this.store(node.left, node.right, member);
    else if (node.type === 'ReturnStatement' || node.type === 'AwaitExpression') {
      if (!this.exits.has(member)) this.exits.set(member, Number(node.end));
    } else this.places.push({ place, member });
  }

  read(methods: string[]): ClassLookups {
    const assigned = [...this.stores.keys()].flatMap((name) => /^this\.(.*)/.exec(name)?.[1] ?? []);
    const found: ClassLookups = {
      lookups: [],
      members: [],
      optional: new Set(),
      assigned: new Set(assigned),
      calls: new Map(methods.map((name) => [name, []])),
    };
    for (const { place, member } of this.places) {
      const { node } = place;
      const method = ('key' in member.node && nameOf(member.node.key)) || '';
      const called = node.type === 'CallExpression' && ownMemberName(node.callee);
      if (called && this.alwaysRuns(place, member)) append(found.calls, method, called);
      const isMember = node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
      if (isMember && (place.key === 'callee' || fateOf(wrapped(place)) === 'used')) {
        const [name, owner] = [nameOf(node.property, node.computed), this.stepsOf(node.object, member, 0)];
        const call = place.parent?.node;
        const isCall = !(call?.type === 'OptionalCallExpression' && call.optional);
        // After `as`, the value may be of any class.
        if (name !== undefined && owner && isCall && node.object.type !== 'TSAsExpression')
          found.members.push({ steps: owner, name, line: lineOf(node) });
      }
      const steps = place.key === 'callee' ? undefined : this.stepsOf(node, member, 0);
      const last = steps?.at(-1);
      if (!steps || !last || last.to === 'node' || last.to === 'parent') continue;
      const [key, fate] = [keyOf(steps), fateOf(wrapped(place))];
      const lookup = { steps, key, line: lineOf(node), method };
      if (fate === 'tested' || fate === 'replaced') found.optional.add(key);
      if (
        fate === 'demanded' &&
        isUnconditional(closest(place, ({ key }) => key === 'test') ?? place, member)
      )
        found.lookups.push({ ...lookup, needed: fate });
      else if (fate === 'demanded') found.optional.add(key);
      else if (fate === 'used')
        found.lookups.push({ ...lookup, needed: this.alwaysRuns(place, member) ? 'always' : 'sometimes' });
      else if (last.to === 'child' && node.type.endsWith('CallExpression') && fate !== 'replaced')
        found.lookups.push(lookup);
    }
    return found;
  }

  private variableOf(node: Node, member: Place): string | undefined {
    const own = ownMemberName(node);
    if (own !== undefined) return `this.${own}`;
    return node.type === 'Identifier' ? `${member.node.start} ${node.name}` : undefined;
  }

  private store(target: Node, value: Node, member: Place): void {
    const variable = this.variableOf(target, member);
    if (variable !== undefined) append(this.stores, variable, value);
    this.members.set(value, member);
  }

  private stepsOf(expression: Node, member: Place, depth: number): Step[] | undefined {
    const node = unwrapped(expression);
    if (node.type === 'ThisExpression') return [];
    if (depth > 12) return undefined;
    const stored = this.stores.get(this.variableOf(node, member) ?? '');
    const [value] = stored ?? [];
    if (value)
      return stored?.length === 1
        ? this.stepsOf(value, this.members.get(value) ?? member, depth + 1)
        : undefined;
    const then = (from: Node, step: Step | undefined): Step[] | undefined => {
      const before = step && this.stepsOf(from, member, depth + 1);
      return before && step && [...before, step];
    };
    if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') {
      const name = nameOf(node.property, node.computed);
      if (name === 'node' || name === 'parent') return then(node.object, { to: name });
      return name !== undefined && unwrapped(node.object).type === 'ThisExpression'
        ? [{ to: 'field', name }]
        : undefined;
    }
    if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression') return undefined;
    const [first, second] = node.arguments;
    const [callee, path] = [calleeOf(node.callee), textOf(first)];
    const child = path === undefined ? undefined : ({ to: 'child', name: path } as const);
    if (!('object' in node.callee))
      return callee !== 'find' ? undefined : second ? then(second, child) : child && [{ to: 'scene' }, child];
    if (callee === 'getChildByName' || callee === 'getChildByPath') return then(node.callee.object, child);
    const name = first && (path ?? calleeOf(first));
    const to = callee === 'getComponent' ? 'component' : 'componentBelow';
    return first && name && /^getComponent(InChildren)?$/.test(callee ?? '')
      ? then(node.callee.object, { to, name, type: first })
      : undefined;
  }

  private alwaysRuns(place: Place, member: Place): boolean {
    const exit = this.exits.get(member) ?? Number.POSITIVE_INFINITY;
    return Number(place.node.start) < exit && isUnconditional(place, member);
  }
}

/** It is in no branch, loop or inner function of its method. */
function isUnconditional(start: Place, member: Place): boolean {
  const limit = closest(start, ({ node, key, parent }) => {
    const type = parent?.node.type ?? '';
    const isSkippable =
      type === 'LogicalExpression' ? key === 'right' : type.startsWith('Optional') && key === 'arguments';
    return isFunction(node) || isSkippable || BRANCH.test(key) || (key === 'body' && LOOP.test(type));
  });
  return limit === member;
}

/** What the code around a value does with it. A `demanded` one is tested only to report an error. */
function fateOf(place: Place): 'used' | 'demanded' | 'tested' | 'replaced' | undefined {
  const { key, parent } = place;
  const holder = parent?.node;
  if (!parent || !holder) return undefined;
  if (key === 'object' && 'property' in holder)
    return 'optional' in holder && holder.optional ? 'tested' : 'used';
  if (key === 'arguments') {
    const callee = calleeOf(holder) ?? '';
    return NEEDS_ARGUMENT.test(callee)
      ? 'used'
      : /valid|assert|null|nil/i.test(callee)
        ? 'tested'
        : undefined;
  }
  if (holder.type === 'LogicalExpression' && holder.operator !== '&&') return 'replaced';
  const isTest = ({ node }: Place): boolean => /^(Logical|Unary|Binary)Expression$/.test(node.type);
  if (key !== 'test' && !isTest(parent)) return undefined;
  const statement = closest(parent, (each) => !isTest(each))?.node;
  if (statement?.type !== 'IfStatement') return 'tested';
  const isNegated = 'operator' in holder && /^(!|===?)$/.test(holder.operator ?? '');
  return complains(isNegated ? statement.consequent : statement.alternate) ? 'demanded' : 'tested';
}

function complains(branch: Node | null | undefined): boolean {
  if (branch?.type === 'BlockStatement') return branch.body.some(complains);
  if (branch?.type === 'ExpressionStatement') return calleeOf(branch.expression) === 'error';
  return branch?.type === 'ThrowStatement';
}
