import { type TObject, type TProperties, type TSchema, type TUnsafe, Type } from '@sinclair/typebox';

/** A union of literals would come out as `anyOf`, which some clients drop. */
export function stringEnum<const Value extends string>(
  values: readonly Value[],
  description?: string,
): TUnsafe<Value> {
  return Type.Unsafe<Value>({ type: 'string', enum: [...values], ...(description && { description }) });
}

/** An object with free keys. `Type.Record` would come out as `patternProperties`. */
export function dictionary<Value = unknown>(
  description: string,
  values?: object,
): TUnsafe<Record<string, Value>> {
  return Type.Unsafe<Record<string, Value>>({
    type: 'object',
    description,
    ...(values && { additionalProperties: values }),
  });
}

export function strictObject<Properties extends TProperties>(properties: Properties): TObject<Properties> {
  return Type.Object(properties, { additionalProperties: false });
}

/** A shared field with a description of its own. A bare spread would give a type that cannot be declared. */
export function described<Field extends TSchema>(field: Field, description: string): Field {
  return { ...field, description };
}

export const text = Type.Optional(Type.String());
export const texts = Type.Optional(Type.Array(Type.String()));
export const projectId = Type.String({ description: 'From list_projects.' });
export const document = Type.String({ description: 'A scene or prefab, by db:// url or uuid.' });
export const node = Type.String({ description: 'A short id from tree, or a path such as Canvas/Title.' });
export const cursor = Type.Optional(Type.String({ description: 'From the previous page.' }));
export const dirtyPolicy = Type.Optional(
  stringEnum(['reject', 'save'], "What to do with a person's unsaved edits. Default reject."),
);

/** The fields of every action that goes through the write pipeline. */
export const writeFields = {
  expectedRevisions: Type.Optional(
    dictionary<string>('The revision of each existing thing that the call changes, by url.', {
      type: 'string',
    }),
  ),
  dryRun: Type.Optional(Type.Boolean({ description: 'Plan and report, but change nothing.' })),
  dirtyPolicy,
};

export const silenced = Type.Optional(
  Type.Integer({ description: 'Problems left out, as silence in settings/cocos-mcp.json asks.' }),
);
