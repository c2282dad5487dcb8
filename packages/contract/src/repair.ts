import { isRecord, type Schema, typesOf } from './schema';

/**
 * Undoes what clients do to arguments: values sent as JSON strings, and null for a field that was left out.
 * A string stays a string wherever the schema allows one.
 */
export function repair(value: unknown, schema: Schema): unknown {
  const parsed = typeof value === 'string' && excludesText(value, schema) ? parseOrKeep(value) : value;
  const { items, properties, additionalProperties } = schema;
  if (Array.isArray(parsed)) return items ? parsed.map((item) => repair(item, items)) : parsed;
  if (!isRecord(parsed) || !(properties || isRecord(additionalProperties))) return parsed;
  const entries: [string, unknown][] = [];
  for (const [key, member] of Object.entries(parsed)) {
    const known = properties && Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    if (member === null && properties && !(isRecord(known) && allowsNull(known))) continue;
    entries.push([key, isRecord(known) ? repair(member, known) : member]);
  }
  return Object.fromEntries(entries);
}

function excludesText(text: string, schema: Schema): boolean {
  const types = typesOf(schema);
  if (!types.includes('string')) return types.length > 0;
  // Where a name or a list of names will do, clients can only send the list as text.
  return types.includes('array') && text.startsWith('[');
}

function allowsNull(schema: Schema): boolean {
  const types = typesOf(schema);
  return types.length === 0 || types.includes('null');
}

/** Text that is not JSON is left for the validator, which names the field. */
function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
