import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { cursor, described, dictionary, node, projectId, strictObject, text, texts } from '../fields';
import { asset, example, readProject, target } from './shared';

const folder = Type.Optional(Type.String({ description: 'Only what is under this db:// url.' }));
const deep = Type.Optional(Type.Boolean({ description: 'Follow references all the way.' }));
const read = { permission: 'read', effect: 'read', scope: 'asset' } as const;

export const assetQuery = [
  defineAction({
    ...readProject,
    name: 'asset_query.find',
    summary: 'name takes *; type such as Prefab',
    details:
      'A type that a sub-asset has, such as SpriteFrame or Mesh, lists sub-assets. Built-in assets are under the folder db://internal.',
    input: strictObject({
      projectId,
      name: Type.Optional(
        Type.String({ description: 'Part of the name, in any letter case, or a pattern with *.' }),
      ),
      type: Type.Optional(
        Type.String({ description: 'A class (Prefab, SpriteFrame, Script), an importer or an extension.' }),
      ),
      folder,
      cursor,
    }),
    output: Type.Object({
      total: Type.Integer(),
      assets: Type.Array(Type.String()),
      cursor: text,
      note: text,
    }),
    example: { ...example, type: 'Prefab' },
  }),
  defineAction({
    ...read,
    name: 'asset_query.info',
    summary: 'uuid, revision, values',
    input: strictObject({ projectId, asset }),
    output: dictionary(
      'url, uuid, type, revision, and what applies: size, subAssets, animations, skins, frames, layers, bundle, classes, and the values that configure takes.',
    ),
    example: target,
  }),
  defineAction({
    ...read,
    name: 'asset_query.read',
    summary: 'text or image',
    details: 'Text comes with LF line ends and no byte order mark; write restores both.',
    input: strictObject({ projectId, asset, cursor }),
    output: Type.Object({ revision: Type.String(), text: text, cursor: text }),
    example: { ...target, asset: 'db://assets/scripts/Player.ts' },
  }),
  defineAction({
    ...read,
    name: 'asset_query.dependencies',
    summary: '',
    input: strictObject({ projectId, asset, deep, cursor }),
    output: Type.Object({
      total: Type.Integer(),
      dependencies: Type.Array(Type.String()),
      missing: texts,
      moreMissing: Type.Optional(Type.Integer()),
      unreadable: texts,
      cursor: text,
    }),
    example: { ...target, asset: 'db://assets/prefabs/Coin.prefab' },
  }),
  defineAction({
    ...readProject,
    name: 'asset_query.users',
    summary: '',
    details:
      'Users of sub-assets and of what a folder holds count, and so do unsaved edits in Creator, project settings, and strings in scripts, tables and saved properties that name a bundle path, a scene or a class.',
    input: strictObject({ projectId, asset, deep, cursor }),
    output: Type.Object({
      total: Type.Integer(),
      users: Type.Array(
        Type.Object({
          asset: Type.String(),
          nodes: texts,
          line: Type.Optional(Type.Integer()),
          loads: text,
        }),
      ),
      bundle: Type.Optional(
        Type.String({ description: 'Code can also load it from this bundle, or these, by a computed path.' }),
      ),
      unreadable: Type.Optional(
        Type.Array(Type.String(), { description: 'What could not be read, and may use it too.' }),
      ),
      cursor: text,
    }),
    example: target,
  }),
  defineAction({
    ...readProject,
    name: 'asset_query.unused',
    summary: '',
    details:
      'Files that nothing leads to from a scene, a script, a bundle, an extension or the settings. Those themselves are never listed. Refused while a file or folder cannot be read.',
    input: strictObject({ projectId, folder, cursor }),
    output: Type.Object({
      total: Type.Integer(),
      bytes: Type.Integer(),
      assets: Type.Array(Type.String()),
      cursor: text,
      note: text,
    }),
    example,
  }),
  defineAction({
    ...readProject,
    name: 'asset_query.impact',
    summary: "a prefab's instances; what deleting node would orphan",
    details:
      'Every instance of a prefab or model, nested ones too, with the overrides and references that depend on it. With node or component, only those that depend on that part. A property that an instance overrides does not follow the prefab.',
    input: strictObject({
      projectId,
      asset: Type.String({ description: 'A prefab or model, by db:// url or uuid.' }),
      node: Type.Optional(described(node, 'A node of the prefab.')),
      component: Type.Optional(
        Type.String({ description: "A component of that node, or of the prefab's root." }),
      ),
      cursor,
    }),
    output: Type.Object({
      revisions: dictionary<string>('Of the prefab.'),
      total: dictionary<number>('Documents, instances, overrides and references.'),
      documents: Type.Array(
        Type.Object({
          asset: Type.String(),
          instances: texts,
          nested: Type.Optional(
            Type.Array(Type.String(), { description: 'Instances that other prefabs bring.' }),
          ),
          overrides: texts,
          references: texts,
        }),
      ),
      unreadable: texts,
      cursor: text,
    }),
    example: { ...example, asset: 'db://assets/prefabs/Coin.prefab', node: 'Sparkle' },
  }),
] as const;
