import type { TObject, TSchema } from '@sinclair/typebox';

export const PERMISSIONS = [
  'read',
  'scene',
  'asset',
  'script',
  'delete',
  'settings',
  'build',
  'game',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Everything that the product knows about one action. Schemas, validators and docs derive from it. */
export interface ActionDeclaration<
  Name extends string = string,
  Input extends TObject = TObject,
  Output extends TSchema = TSchema,
> {
  /** `tool.action` */
  name: Name;
  /** A few words for `tools/list`, where every token counts. */
  summary: string;
  /** The rest, shown by `describe` and in the reference. */
  details?: string;
  /** Without `action` itself. */
  input: Input;
  output: Output;
  /** Always needed. A write may need more, depending on what it touches. */
  permission: Permission;
  /** `write` and `destructive` go through the write pipeline; `control` changes only running things. */
  effect: 'read' | 'control' | 'write' | 'destructive';
  /** How far the action reaches. The Manager answers `manager` and `game` actions without a Worker. */
  scope: 'manager' | 'document' | 'asset' | 'project' | 'game';
  /** When the agent should ask the person first. */
  confirm?: string;
  needsEditor?: true;
  example: Record<string, unknown>;
}

export function defineAction<const Name extends string, Input extends TObject, Output extends TSchema>(
  declaration: ActionDeclaration<Name, Input, Output>,
): ActionDeclaration<Name, Input, Output> {
  return declaration;
}
