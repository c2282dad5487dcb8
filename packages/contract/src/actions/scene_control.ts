import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import {
  dirtyPolicy,
  document,
  node,
  projectId,
  strictObject,
  stringEnum,
  text,
  texts,
  writeFields,
} from '../fields';
import { WriteResultSchema } from '../manifest';
import { example, menu, writeDocument } from './shared';

const activeByDefault = Type.Optional(
  Type.String({ description: 'A scene or prefab. Default the active one.' }),
);
const documentControl = {
  permission: 'scene',
  effect: 'control',
  scope: 'document',
  needsEditor: true,
} as const;

const ActiveDocument = Type.Object({
  active: Type.Union([Type.String(), Type.Null()], {
    description: 'Null when no saved document is in front.',
  }),
  mode: Type.String(),
  revision: text,
});

export const sceneControl = [
  defineAction({
    ...writeDocument,
    name: 'scene_control.create',
    summary: 'new scene (2d has a Canvas) or prefab',
    input: strictObject({
      projectId,
      document: Type.String({ description: 'A db://assets url that ends in .scene or .prefab.' }),
      template: Type.Optional(stringEnum(['2d', '3d'], 'Default 2d.')),
      ...writeFields,
    }),
    example: { ...example, document: 'db://assets/A.scene', template: '2d' },
  }),
  defineAction({
    ...documentControl,
    name: 'scene_control.open',
    summary: 'show in Creator; edits do not need it',
    details:
      'A prefab opens in prefab mode. A document whose file has changed on disk is loaded again, unless that would lose edits.',
    confirm: 'Ask before saving what the person has not saved.',
    input: strictObject({ projectId, document, dirtyPolicy }),
    output: ActiveDocument,
    example: { ...example, document: menu },
  }),
  defineAction({
    ...documentControl,
    name: 'scene_control.save',
    effect: 'write',
    summary: "a person's edits; writes save themselves",
    details: 'It changes no content, so a revision is checked only if one is given.',
    confirm: 'Ask before saving what the person has not saved.',
    input: strictObject({ projectId, document: activeByDefault, ...writeFields }),
    output: WriteResultSchema,
    example,
  }),
  defineAction({
    ...documentControl,
    name: 'scene_control.close',
    summary: '',
    details: 'Closing a prefab goes back to the scene behind it.',
    confirm: 'Ask before saving what the person has not saved.',
    input: strictObject({ projectId, document: activeByDefault, dirtyPolicy }),
    output: ActiveDocument,
    example,
  }),
  defineAction({
    ...documentControl,
    name: 'scene_control.select',
    summary: 'show nodes to the person',
    details:
      "Replaces the person's selection; an empty list clears it. A document that is not in front is opened first.",
    confirm: 'Ask before saving what the person has not saved.',
    input: strictObject({
      projectId,
      document: activeByDefault,
      nodes: Type.Array(node, { maxItems: 200 }),
      dirtyPolicy,
    }),
    output: Type.Object({
      active: Type.String(),
      selected: Type.Array(Type.Object({ id: Type.String(), path: Type.String() }), {
        description: 'As read back from Creator.',
      }),
      warnings: texts,
    }),
    example: { ...example, nodes: ['Canvas/Title'] },
  }),
] as const;
