import type { Static } from '@sinclair/typebox';
import { sceneEditActions } from './scene-edit';
import { sceneQueryActions } from './scene-query';

/** Every action of the product. */
export const ACTIONS = [
  ...sceneQueryActions,
  // A tool lists its actions in this order.
  ...sceneEditActions,
] as const;

export type ActionName = (typeof ACTIONS)[number]['name'];
export type ActionInput<Name extends ActionName> = Static<
  Extract<(typeof ACTIONS)[number], { name: Name }>['input']
>;
