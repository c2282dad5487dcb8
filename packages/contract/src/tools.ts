import { type Action, actionsOf, signatureOf, splitActionName } from './catalog';
import { type Schema, typesOf } from './schema';
import { TOOL_TEXT } from './tool-text';

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, Schema>; required: string[] };
  annotations?: { readOnlyHint: true };
}

/** The answer to `tools/list`. Each schema is flat, as clients refuse unions; the server validates per action. */
export function listTools(): ToolDefinition[] {
  return Object.entries(TOOL_TEXT).flatMap(([name, { lead, hints = {} }]) => {
    const actions = actionsOf(name);
    if (actions.length === 0) return [];
    const lines = actions.map((action) => `${signatureOf(action)} ${action.summary}`.trim());
    const needsProject = actions.every(({ input }) => input.required?.includes('projectId'));
    const tool: ToolDefinition = {
      name,
      description: [lead, ...lines].join('\n'),
      inputSchema: {
        type: 'object',
        properties: flatProperties(actions, hints),
        required: needsProject ? ['action', 'projectId'] : ['action'],
      },
    };
    // MCP's defaults already say that a tool may be destructive.
    if (actions.every(({ effect }) => effect === 'read')) tool.annotations = { readOnlyHint: true };
    return [tool];
  });
}

function flatProperties(actions: Action[], hints: Record<string, string>): Record<string, Schema> {
  const uses = new Map<string, Schema[]>();
  for (const { input } of actions) {
    for (const [field, schema] of Object.entries(input.properties)) {
      uses.set(field, [...(uses.get(field) ?? []), schema as Schema]);
    }
  }
  const properties: Record<string, Schema> = {
    action: { type: 'string', enum: actions.map(({ name }) => splitActionName(name).action) },
  };
  for (const [field, schemas] of uses) {
    const description = hints[field] ?? schemas.map(outlineOf).find(Boolean);
    properties[field] = { ...merge(schemas), ...(description && { description }) };
  }
  return properties;
}

/** One terse schema for a field that several actions use. A string can carry any value, as the server repairs it. */
function merge(schemas: Schema[]): Schema {
  const types = new Set(schemas.flatMap(typesOf));
  if (types.has('number')) types.delete('integer');
  const [type = 'string'] = types.size === 1 ? types : [];
  if (type === 'array') return { type, items: merge(schemas.map(({ items }) => items ?? {})) };
  // Codex gives an object without properties an empty list of them, and some models then send `{}`.
  if (type === 'object') return { type, additionalProperties: true };
  if (!schemas.every((schema) => schema.enum)) return { type };
  return { type, enum: [...new Set(schemas.flatMap((schema) => schema.enum))] };
}

/** The keys of a nested object, which cost far fewer tokens than its schema. */
function outlineOf(schema: Schema): string | undefined {
  const { properties, required = [] } = schema.items ?? schema;
  if (!properties) return undefined;
  const keys = Object.entries(properties).map(
    ([key, { enum: values }]) =>
      `${key}${required.includes(key) ? '' : '?'}${values ? `:${values.join('|')}` : ''}`,
  );
  return `{${keys.join(',')}}`;
}
