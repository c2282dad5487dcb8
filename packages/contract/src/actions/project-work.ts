import { type Static, Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { cursor, document, projectId, strictObject, stringEnum, writeFields } from '../fields';
import { ChangeSchema, WriteResultSchema } from '../manifest';
import { SceneOpSchema } from './scene-edit';
import { NodeFilterSchema } from './scene-query';

const text = Type.Optional(Type.String());
const texts = Type.Optional(Type.Array(Type.String()));
const under = Type.Optional(
  Type.String({ description: 'A folder or one file, by db:// url. Default all of assets.' }),
);

const problemKind = stringEnum([
  'missing_asset',
  'missing_script',
  'broken_handler',
  'stale_override',
  'duplicate_uuid',
  'missing_meta',
  'orphan_meta',
  'malformed_prefab',
  'bad_reference',
  'unreadable',
]);

export const ProblemSchema = Type.Object({
  kind: problemKind,
  severity: Type.Optional(stringEnum(['warning'], 'Absent for an error.')),
  asset: Type.String(),
  node: text,
  id: text,
  component: text,
  property: text,
  uuid: text,
  message: Type.String(),
  count: Type.Optional(Type.Integer({ description: 'How often the file has it; node is the first place.' })),
  alsoIn: Type.Optional(
    Type.Array(Type.String(), { description: 'Documents that inherit it from this prefab.' }),
  ),
});
export type Problem = Static<typeof ProblemSchema>;

const MissingScriptSchema = Type.Object({
  from: Type.String(),
  was: Type.Optional(Type.String({ description: 'Its file, from a leftover meta or from Git.' })),
  uses: Type.Integer(),
  documents: Type.Array(Type.String()),
  fields: Type.Array(Type.String()),
  candidates: Type.Array(
    Type.Object({ class: Type.String(), script: Type.String(), score: Type.Number(), lacks: texts }),
  ),
});
export type MissingScript = Static<typeof MissingScriptSchema>;

export const projectWorkActions = [
  defineAction({
    name: 'scene_query.diff',
    summary: 'against the saved file or a Git revision',
    details:
      "The document's own changes, by node and property: both versions are expanded with today's prefabs. A file that was moved is found by its uuid.",
    permission: 'read',
    effect: 'read',
    scope: 'document',
    input: strictObject({
      projectId,
      document,
      against: Type.Optional(
        Type.String({
          description: 'A Git revision such as HEAD. Default "saved": unsaved edits in Creator.',
        }),
      ),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      against: Type.String(),
      total: Type.Integer(),
      changes: Type.Array(ChangeSchema),
      cursor: text,
    }),
    example: { projectId: '<projectId>', document: 'db://assets/scenes/Menu.scene', against: 'HEAD' },
  }),
  defineAction({
    name: 'scene_edit.bulk',
    summary: 'ops on each match in all documents; dryRun first',
    details:
      'Ops default to the matched node, and may name others from it with ./ and ../. A match that a prefab supplies is changed once, in that prefab, unless the prefab is outside under. The dry run gives one revision, "*", for all the files.',
    confirm: 'Show the person the dry run before changing many documents.',
    permission: 'scene',
    effect: 'write',
    scope: 'project',
    input: strictObject({
      projectId,
      find: NodeFilterSchema,
      ops: Type.Array(SceneOpSchema, { minItems: 1 }),
      under,
      ...writeFields,
    }),
    output: WriteResultSchema,
    example: {
      projectId: '<projectId>',
      find: { component: 'Label', where: { fontSize: 20 } },
      ops: [{ op: 'set', components: { Label: { fontSize: 24 } } }],
      dryRun: true,
    },
  }),
  defineAction({
    name: 'project_query.check',
    summary: 'missing assets and scripts, broken handlers, stale overrides',
    details: 'Errors come first. Repeats within a file are one problem with a count.',
    permission: 'read',
    effect: 'read',
    scope: 'project',
    input: strictObject({ projectId, under, cursor }),
    output: Type.Object({
      errors: Type.Integer(),
      warnings: Type.Integer(),
      files: Type.Integer({ description: 'Scenes, prefabs, materials and clips that were read.' }),
      problems: Type.Array(ProblemSchema),
      notChecked: texts,
      next: text,
      cursor: text,
    }),
    example: { projectId: '<projectId>' },
  }),
  defineAction({
    name: 'project_edit.repair',
    summary: 'from → to in all saved data; script with no to suggests',
    details:
      'script: with no to, changes nothing and ranks replacements for each missing script; with from (its uuid or class id) and to (a class), rebinds and keeps the values. asset: from is a url or a missing uuid. property, handler: of class, after it was renamed in the script. stale_overrides: drops them, with what they added.',
    confirm: 'Show the person the dry run first.',
    permission: 'scene',
    effect: 'write',
    scope: 'project',
    input: strictObject({
      projectId,
      fix: stringEnum(['script', 'asset', 'property', 'handler', 'stale_overrides']),
      from: text,
      to: text,
      class: Type.Optional(Type.String({ description: 'For property and handler: the script class.' })),
      under,
      ...writeFields,
    }),
    output: Type.Object({
      ...WriteResultSchema.properties,
      missing: Type.Optional(Type.Array(MissingScriptSchema)),
      next: text,
    }),
    example: {
      projectId: '<projectId>',
      fix: 'property',
      class: 'Player',
      from: 'speed',
      to: 'walkSpeed',
      dryRun: true,
    },
  }),
] as const;
