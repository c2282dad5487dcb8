import type { ClassProperty } from '@babel/types';
import type { ClassInfo, FieldInfo, ValueType } from '../classes/types';
import { fieldOf } from '../prefabs/records';
import type { Problem } from '../problem';
import { nameOf } from '../scripts/syntax';
import {
  type Fields,
  isFields,
  type SceneComponent,
  SceneNode,
  SceneObject,
  type Value,
} from '../tree/objects';
import { structuralKeysOf } from '../tree/scope';
import { UUID_TEXT } from './reference-types';
import type { DocumentInput, ProjectInput } from './rule';

// What a scene saved for a script, held against what the script declares today.

type Found = Problem<'orphaned_value' | 'wrong_value'> & { field: string };

const PRIMITIVES: Record<string, string> = {
  boolean: 'boolean',
  string: 'string',
  number: 'number',
  integer: 'number',
  enum: 'number',
  bitmask: 'number',
};

/** What a prefab supplies unchanged is left to the check of that prefab. */
export function scriptValues(document: DocumentInput): Found[] {
  const { tree, records, byType, scripts } = document;
  const own = [...byType].flatMap(([type, positions]) =>
    scripts.classOf(type)?.script
      ? positions.flatMap((element) => tree.builder.scope.objects[element] ?? [])
      : [],
  );
  const problems = own.flatMap((object) => staleValues(document, object as SceneComponent));
  const seen = new Set<string>();
  for (const record of records) {
    const { subject, path, state } = record;
    if (!subject?.owner || path.length === 0 || state !== 'live' || !scripts.classOf(subject.type)?.script)
      continue;
    const key = `${subject.owner.element} ${subject.localID} ${fieldOf(record)}`;
    if (seen.has(key)) continue;
    seen.add(key);
    problems.push(...staleValues(document, subject as SceneComponent, fieldOf(record)));
  }
  return problems;
}

/** Those of one component, or of one of its fields. */
export function staleValues(input: ProjectInput, object: SceneComponent, only?: string): Found[] {
  const info = input.scripts.classOf(object.type);
  const found = info ? inObject(input, info, object.fields, only) : [];
  return found.map((problem) => ({ ...problem, object }));
}

function inObject(input: ProjectInput, info: ClassInfo, fields: Fields, only?: string): Found[] {
  if (!info.script) return [];
  return (only === undefined ? Object.keys(fields) : [only]).flatMap((field): Found[] => {
    const [value, declared] = [fields[field], info.fields[field]];
    if (structuralKeysOf(info.id).has(field) || isEmpty(value)) return [];
    if (!declared) return orphan(input, info, fields, field);
    const found = misfit(input, value, declared);
    const held = found && !startsAs(input, info, field, value) ? found : undefined;
    if (held === undefined) return [value].flat().flatMap((item) => inData(input, item, field));
    const message = `${info.name}.${field} holds ${held}, and is declared as ${typeName(input, declared)}.`;
    // JavaScript turns one plain value into another.
    const warning =
      PRIMITIVES[declared.type] && [value].flat().every((item) => typeof item !== 'object')
        ? true
        : undefined;
    return [{ kind: 'wrong_value', field, message, warning }];
  });
}

function inData(input: ProjectInput, value: Value, field: string): Found[] {
  const info = isFields(value) && typeof value.__type__ === 'string' && input.scripts.classOf(value.__type__);
  return info ? inObject(input, info, value).map((problem) => ({ ...problem, field })) : [];
}

function isEmpty(value: Value): boolean {
  return Array.isArray(value) ? value.every(isEmpty) : value === undefined || value === null || value === '';
}

function lineageOf({ project, scripts }: ProjectInput, info: ClassInfo): ClassInfo[] {
  return project.classes.lineage(info.id).flatMap((id) => scripts.classOf(id) ?? []);
}

/** A field as its script writes it, in the class or a base. */
function writtenField(
  input: ProjectInput,
  info: ClassInfo,
  field: string,
): { url: string; member: ClassProperty } | undefined {
  for (const { url } of lineageOf(input, info).flatMap(({ script }) => script ?? [])) {
    const member = input.project.scripts
      .module(url)
      ?.classes.flatMap(({ node }) => node.body.body)
      .find((each): each is ClassProperty => each.type === 'ClassProperty' && nameOf(each.key) === field);
    if (member) return { url, member };
  }
  return undefined;
}

/** The script itself makes an object of that class there, whatever its decorator tells the Inspector. */
function startsAs(input: ProjectInput, info: ClassInfo, field: string, value: Value): boolean {
  const written = writtenField(input, info, field);
  const made = written?.member.value
    ? input.scripts.constantOf(written.url, written.member.value)
    : undefined;
  if (made?.kind !== 'call' || made.callee?.kind !== 'class') return false;
  const { scope, node } = made.callee.declared;
  const id = input.project.classes.declaredBy(scope.url, node)?.id;
  return id !== undefined && id === classOfValue(input, value);
}

function orphan(input: ProjectInput, info: ClassInfo, fields: Fields, field: string): Found[] {
  const declared = Object.entries(info.fields);
  const lineage = lineageOf(input, info);
  // The fields of an engine class differ between versions of Creator.
  const isEngines =
    field.startsWith('_') &&
    lineage.some(({ script, id }) => !script && id.startsWith('cc.') && !/^cc\.(Component|Object)$/.test(id));
  if (!info.script?.complete || isEngines || declared.some(([, each]) => each.formerlySerializedAs === field))
    return [];
  const member = writtenField(input, info, field)?.member;
  // A decorator of the project's own may wrap the engine's.
  if (member?.decorators?.length) return [];
  const heirs = declared.filter(
    ([name, type]) =>
      !(name in fields) &&
      !structuralKeysOf(info.id).has(name) &&
      !/^_(name|enabled)$/.test(name) &&
      type.type !== 'any' &&
      misfit(input, fields[field], type) === undefined,
  );
  const [heir] = heirs.length === 1 ? (heirs[0] ?? []) : [];
  // Properties are removed on purpose all the time, and numbers move into code.
  const isLost =
    typeof fields[field] === 'object'
      ? member !== undefined || heirs.length > 0
      : !member && heir !== undefined && info.fields[heir]?.default !== fields[field];
  const cure = member
    ? 'Put @property before it again.'
    : heir && `If it became ${heir}, rename the saved values to that.`;
  const message = `${info.name} no longer declares the property ${field}, so its saved value is dropped.`;
  return [
    {
      kind: 'orphaned_value',
      warning: true,
      field,
      message,
      cure,
      mayBeMeant: isLost ? undefined : true,
    },
  ];
}

function typeName({ project }: ProjectInput, { type, array }: ValueType): string {
  return (project.classes.byId(type)?.name.replace(/^cc\./, '') ?? type) + (array ? '[]' : '');
}

/** What a value is, if that is not what its field takes. Nothing too when either class is not known. */
function misfit(input: ProjectInput, value: Value, declared: FieldInfo): string | undefined {
  if (isEmpty(value) || declared.type === 'any') return undefined;
  // The engine loads one value into a field that starts as null, though its decorator says that it is a list.
  const takesList = declared.array && (Array.isArray(value) || Array.isArray(declared.default));
  if (Array.isArray(value) !== Boolean(takesList)) return Array.isArray(value) ? 'a list' : 'one value';
  if (Array.isArray(value))
    return value.map((item) => misfit(input, item, { type: declared.type })).find(Boolean);
  const primitive = PRIMITIVES[declared.type];
  // A bare uuid has a rule of its own.
  if (typeof value !== 'object')
    return primitive === typeof value || UUID_TEXT.test(String(value)) ? undefined : `a ${typeof value}`;
  const type = classOfValue(input, value);
  const info = type === undefined ? undefined : input.scripts.classOf(type);
  if (!info || info.id === 'cc.Asset' || info.script?.complete === false) return undefined;
  return !primitive && input.project.classes.isA(info.id, declared.type)
    ? undefined
    : `a ${typeName(input, { type: info.id })}`;
}

function classOfValue({ project }: ProjectInput, value: Value): string | undefined {
  if (value instanceof SceneObject) return value instanceof SceneNode ? 'cc.Node' : value.type;
  if (!isFields(value)) return undefined;
  if (typeof value.__uuid__ === 'string') return project.assets.byUuid(value.__uuid__)?.type;
  return typeof value.__type__ === 'string' ? value.__type__ : undefined;
}
