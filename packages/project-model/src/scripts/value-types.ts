import type { Node } from '@babel/types';
import { engineEnum, savedDefaults } from '../classes/engine';
import type { ClassInfo, ValueType } from '../classes/types';
import type { Json } from '../json';
import { type Constant, type ConstantFolder, primitiveOf } from './constants';
import { engineValueOf, exportedClass } from './engine-values';
import type { DecoratedMember } from './members';
import type { DeclaredClass, Scope } from './module';

const PRIMITIVE_TYPES = new Map([
  ['CCInteger', 'integer'],
  ['CCFloat', 'number'],
  ['CCBoolean', 'boolean'],
  ['CCString', 'string'],
  ['Number', 'number'],
  ['Boolean', 'boolean'],
  ['String', 'string'],
  ['TSNumberKeyword', 'number'],
  ['TSBooleanKeyword', 'boolean'],
  ['TSStringKeyword', 'string'],
]);

export interface TypeContext {
  folder: ConstantFolder;
  /** The `__type__` of a class that the engine registers. */
  idOf(declared: DeclaredClass): string | undefined;
  infoOf(declared: DeclaredClass): ClassInfo | undefined;
  enums: { set(name: string, members: Record<string, number>): void };
}

/** The type and default of one decorated member. */
export class MemberTypes {
  constructor(
    private readonly context: TypeContext,
    private readonly scope: Scope,
    /** The name that its enum goes by, if it has one. */
    private readonly label: string,
  ) {}

  /** The Inspector goes by the stated type, then by the initial value. The annotation is the last resort. */
  typeOf(member: DecoratedMember): ValueType {
    const initial = this.context.folder.fold(member.initializer, this.scope);
    const annotated = this.annotated(member.annotation);
    const stated = this.stated(member.options.get('type'));
    const inferred = this.inferred(initial);
    const best = [stated, inferred, annotated].find((type) => type && type.type !== 'any');
    const array = stated?.array || inferred?.array || (!inferred && !stated && annotated?.array);
    const { type = 'any', enum: enumName } = best ?? {};
    return { type, ...(array && { array }), ...(enumName && { enum: enumName }) };
  }

  /** In saved form, or undefined when only running the script would tell. */
  defaultOf(constant: Constant | undefined): Json | undefined {
    if (constant?.kind === 'primitive') return constant.value;
    if (constant?.kind === 'list') {
      const items = constant.items.map((item) => this.defaultOf(item));
      return items.includes(undefined) ? undefined : (items as Json[]);
    }
    if (constant?.kind === 'record') {
      const members = [...constant.members].map(([name, value]) => [name, this.defaultOf(value)]);
      return members.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(members);
    }
    if (constant?.kind === 'call' && constant.callee?.kind === 'class') {
      const info = constant.args.length === 0 ? this.context.infoOf(constant.callee.declared) : undefined;
      return info?.kind === 'object' ? savedDefaults(info) : undefined;
    }
    return engineValueOf(constant)?.saved;
  }

  private stated(constant: Constant | undefined): ValueType | undefined {
    switch (constant?.kind) {
      case 'list':
        return { type: 'any', ...this.stated(constant.items[0]), array: true };
      case 'class':
        return { type: this.context.idOf(constant.declared) ?? 'any' };
      case 'record':
        return this.enumeration(constant);
      case 'engine':
        return engineType(constant.path);
      default:
        return undefined;
    }
  }

  private enumeration({ members, bitmask }: Constant & { kind: 'record' }): ValueType | undefined {
    const values = [...members].map(([name, value]) => [name, primitiveOf(value)] as const);
    if (values.some(([, value]) => typeof value === 'string')) return { type: 'string' };
    // An enum with no members yet is filled while the editor runs.
    if (values.length === 0 || values.some(([, value]) => typeof value !== 'number'))
      return { type: 'number' };
    this.context.enums.set(this.label, Object.fromEntries(values) as Record<string, number>);
    return { type: bitmask ? 'bitmask' : 'enum', enum: this.label };
  }

  private inferred(constant: Constant | undefined): ValueType | undefined {
    if (constant?.kind === 'primitive')
      return constant.value === null ? undefined : { type: typeof constant.value };
    if (constant?.kind === 'list')
      return { type: this.inferred(constant.items[0])?.type ?? 'any', array: true };
    if (constant?.kind === 'call' && constant.callee?.kind === 'class') return this.stated(constant.callee);
    if (constant?.kind === 'call' && constant.callee?.kind === 'engine' && constant.callee.path === 'Array') {
      return { type: 'any', array: true };
    }
    const info = engineValueOf(constant)?.info;
    return info && { type: info.id };
  }

  private annotated(node: Node | null | undefined): ValueType | undefined {
    switch (node?.type) {
      case undefined:
        return undefined;
      case 'TSTypeAnnotation':
      case 'TSTypeOperator':
      case 'TSParenthesizedType':
        return this.annotated(node.typeAnnotation);
      case 'TSArrayType':
        return this.listOf(node.elementType);
      case 'TSUnionType': {
        const types = node.types.filter(
          ({ type }) => type !== 'TSNullKeyword' && type !== 'TSUndefinedKeyword',
        );
        return types.length === 1 ? this.annotated(types[0]) : undefined;
      }
      case 'TSTypeReference': {
        const isArray = node.typeName.type === 'Identifier' && /^(Readonly)?Array$/.test(node.typeName.name);
        if (isArray) return this.listOf(node.typeParameters?.params[0]);
        return this.stated(this.context.folder.fold(node.typeName, this.scope));
      }
      default:
        return engineType(node?.type ?? '');
    }
  }

  private listOf(element: Node | undefined): ValueType {
    const type = this.annotated(element);
    return { ...(type && !type.array ? type : { type: 'any' }), array: true };
  }
}

function engineType(path: string): ValueType | undefined {
  const type = PRIMITIVE_TYPES.get(path) ?? exportedClass(path)?.id;
  if (type) return { type };
  if (path === 'Layers.BitMask') return { type: 'bitmask', enum: 'Layers.Enum' };
  const enumName = [path, path.slice(path.indexOf('.') + 1)].find((name) => engineEnum(name));
  return enumName ? { type: 'enum', enum: enumName } : undefined;
}
