import type { ClassInfo, FieldInfo, PropertyInfo, ValueType } from '../classes/types';
import { numberOf, primitiveOf } from './constants';
import { type DecoratedMember, decoratedMembers } from './members';
import type { DeclaredClass } from './module';
import { MemberTypes, type TypeContext } from './value-types';

type Members = Pick<ClassInfo, 'fields' | 'props'>;

/** Adds a class's own fields and Inspector properties to those that it inherits. */
export function addOwnMembers(
  target: Members,
  declared: DeclaredClass,
  name: string,
  context: TypeContext,
): void {
  const members = decoratedMembers(declared, context.folder);
  // Fields first: an accessor may be declared above the field behind it.
  for (const member of members.toSorted((a, b) => Number(!!a.accessor) - Number(!!b.accessor))) {
    // Two scripts may give their classes one name, and each has its own enums.
    const label = `${name}.${member.name} in ${declared.scope.url}`;
    const types = new MemberTypes(context, declared.scope, label);
    const type = types.typeOf(member);
    if (member.accessor) {
      target.props[member.name] = { ...accessorOf(member, type, target), ...attributesOf(member) };
      continue;
    }
    const storage = member.serialized ? { writes: [member.name], field: member.name } : {};
    target.props[member.name] = { ...type, ...storage, ...attributesOf(member) };
    if (!member.serialized) {
      delete target.fields[member.name];
      continue;
    }
    const field: FieldInfo = { ...type };
    const initial = types.defaultOf(context.folder.fold(member.initializer, declared.scope));
    const former = primitiveOf(member.options.get('formerlySerializedAs'));
    if (initial !== undefined && !member.constructed) field.default = initial;
    if (primitiveOf(member.options.get('editorOnly'))) field.editorOnly = true;
    if (typeof former === 'string') field.formerlySerializedAs = former;
    target.fields[member.name] = field;
  }
}

function accessorOf(
  { name, accessor = {} }: DecoratedMember,
  stated: ValueType,
  target: Members,
): PropertyInfo {
  const { returns, assigns } = accessor;
  const backing = returns === undefined ? undefined : target.fields[returns];
  if (returns === undefined || !backing) {
    // One that overrides another accessor is taken to store its value the same way.
    const overridden = target.props[name];
    const type = stated.type === 'any' ? (overridden ?? stated) : { ...overridden, ...stated };
    return assigns ? type : { ...type, readonly: true };
  }
  const { default: _default, editorOnly: _editorOnly, formerlySerializedAs: _former, ...stored } = backing;
  const vaguer = stated.type === 'any' || (stated.type === 'number' && stored.type !== 'any');
  const type = vaguer ? stored : { ...stated, ...(stored.array && { array: true }) };
  target.fields[returns] = { ...backing, ...type };
  const hidden = target.props[returns];
  if (hidden) target.props[returns] = { ...hidden, ...type };
  if (!assigns) return { ...type, reads: returns, readonly: true };
  const writes = [...assigns.keys()].filter((field) => field in target.fields);
  return { ...type, writes, ...(assigns.get(returns) ? { field: returns } : { reads: returns }) };
}

function attributesOf({ name, options }: DecoratedMember): Partial<PropertyInfo> {
  const range = options.get('range');
  const [low, high] = range?.kind === 'list' ? range.items : [];
  const [min, max] = [numberOf(options.get('min') ?? low), numberOf(options.get('max') ?? high)];
  const hidden = options.has('visible')
    ? primitiveOf(options.get('visible')) === false
    : name.startsWith('_');
  return {
    ...(min !== undefined && { min }),
    ...(max !== undefined && { max }),
    ...(primitiveOf(options.get('radian')) === true && { radian: true }),
    ...(primitiveOf(options.get('readonly')) === true && { readonly: true }),
    ...(hidden && { hidden }),
  };
}
