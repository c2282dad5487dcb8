type JsonType = 'object' | 'array' | 'string' | 'number' | 'integer' | 'boolean' | 'null';

/** Written out, or made with TypeBox. */
export interface JsonSchema<Name extends string = string> {
  type?: JsonType | readonly JsonType[];
  properties?: { [name: string]: JsonSchema<Name> };
  required?: readonly Name[];
  items?: JsonSchema<Name> | readonly JsonSchema<Name>[];
  enum?: readonly (Name | number | boolean | null)[];
  [keyword: string]: unknown;
}

type RequiredOf<Schema> = Schema extends { required: readonly (infer Name)[] } ? Name : never;

type FieldsOf<Fields, Needed> = { [Name in keyof Fields & Needed]: ValueOf<Fields[Name]> } & {
  [Name in Exclude<keyof Fields, Needed>]?: ValueOf<Fields[Name]>;
};

export type ValueOf<Schema> = Schema extends { static: infer Value }
  ? Value
  : Schema extends { enum: readonly (infer Value)[] }
    ? Value
    : Schema extends { properties: infer Fields }
      ? FieldsOf<Fields, RequiredOf<Schema>>
      : Schema extends { type: 'array'; items: infer Item }
        ? ValueOf<Item>[]
        : Schema extends { type: 'number' | 'integer' }
          ? number
          : Schema extends { type: 'string' }
            ? string
            : Schema extends { type: 'boolean' }
              ? boolean
              : unknown;

export interface Tool<Schema> {
  /** Letters, digits, `_` and `-`. */
  name: string;
  /** Tells the agent when to call it. */
  description: string;
  /** Checked before `run`. Leave it out for a tool that takes nothing. */
  input?: Schema;
  /** Runs between two frames. What it returns, or resolves to, goes to the agent as JSON. */
  run(input: ValueOf<Schema>): unknown;
}

/** Replaces any tool of that name. Returns a function that withdraws it. */
export type DefineTool = <Name extends string, Schema extends JsonSchema<Name> | { static: unknown }>(
  tool: Tool<Schema>,
) => () => void;

export interface ConnectOptions {
  /** The project's `uuid`. `?cocosMcpProject=` overrides it. */
  projectId?: string;
  /** Shown in `list_projects`. The page's title by default. */
  name?: string;
  /** The Manager's port, 38488 by default. `?cocosMcpPort=` overrides it. */
  port?: number;
  /** By default, on in previews and debug builds, and off in release builds. */
  enabled?: boolean;
}

export interface Connection {
  /** Disconnects for good, and lets a paused game run on. */
  close(): void;
}
