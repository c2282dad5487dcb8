import { type Static, Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { dictionary, projectId, strictObject, stringEnum, text, texts, writeFields } from '../fields';
import { WriteResultSchema } from '../manifest';
import { example, under } from './shared';

const pixels = Type.Optional(Type.Integer({ minimum: 1, maximum: 16384 }));
const bitOrSwitch = { type: ['integer', 'boolean'] };

const place = Type.Optional(stringEnum(['local', 'subpackage', 'remote']));
const BundleConfigSchema = strictObject({ miniGame: place, web: place, native: place });

const SettingsChangeSchema = strictObject({
  designResolution: Type.Optional(
    strictObject({
      width: pixels,
      height: pixels,
      fitWidth: Type.Optional(Type.Boolean()),
      fitHeight: Type.Optional(Type.Boolean()),
    }),
  ),
  layers: Type.Optional(
    dictionary<number | boolean>(
      'By name: a bit from 0 to 19, true for a free one, false to remove.',
      bitOrSwitch,
    ),
  ),
  physicsGroups: Type.Optional(
    dictionary<number | boolean>(
      'By name: a bit from 1 to 31, true for a free one, false to remove.',
      bitOrSwitch,
    ),
  ),
  collisions: Type.Optional(
    dictionary<string[]>('By physics group: every group that it collides with. Holds both ways.', {
      type: 'array',
      items: { type: 'string' },
    }),
  ),
  gravity: Type.Optional(
    Type.Array(Type.Number(), { minItems: 2, maxItems: 3, description: 'In m/s², for 2D and 3D physics.' }),
  ),
  startScene: Type.Optional(Type.String({ description: 'The first scene of a run, preview or build.' })),
  modules: Type.Optional(dictionary<boolean>('Engine modules to switch on or off.', { type: 'boolean' })),
  bundleConfigs: Type.Optional(
    dictionary<Static<typeof BundleConfigSchema>>(
      "By the id that a folder's bundleConfigID takes.",
      BundleConfigSchema,
    ),
  ),
  texturePresets: Type.Optional(
    dictionary<Record<string, unknown>>(
      "By the id that an image's compressSettings.presetId takes: {format: quality} for web, miniGame, android or ios.",
      { type: 'object' },
    ),
  ),
});
export type SettingsChange = Static<typeof SettingsChangeSchema>;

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

const MergeConflictSchema = Type.Object({
  id: Type.String(),
  kind: stringEnum(['value', 'deleted', 'parent', 'cycle', 'order', 'components', 'uuid', 'file']),
  asset: Type.String(),
  node: text,
  component: text,
  property: text,
  base: Type.Optional(Type.Unknown({ description: 'A side that has no such value is left out.' })),
  ours: Type.Optional(Type.Unknown()),
  theirs: Type.Optional(Type.Unknown()),
  message: text,
});
export type MergeConflict = Static<typeof MergeConflictSchema>;

export const projectEdit = [
  defineAction({
    name: 'project_edit.set_settings',
    summary: '',
    details:
      'Changes only what is named. The revision goes under the key "settings". Layer and group names then work as values in scene edits.',
    permission: 'settings',
    effect: 'write',
    scope: 'project',
    confirm: 'Ask before changing the design resolution or switching off a module.',
    input: strictObject({ projectId, settings: SettingsChangeSchema, ...writeFields }),
    output: WriteResultSchema,
    example: {
      ...example,
      settings: { physicsGroups: { ENEMY: true }, collisions: { ENEMY: ['DEFAULT'] } },
      expectedRevisions: { settings: '<revision>' },
    },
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
      ...example,
      fix: 'property',
      class: 'Player',
      from: 'speed',
      to: 'walkSpeed',
      dryRun: true,
    },
  }),
  defineAction({
    name: 'project_edit.rename',
    summary: 'in code, file name and saved data',
    details:
      "Renames a class, or with member one of its properties or methods, in scripts, scenes, prefabs and clips. A file that has the class's name is renamed too. It needs the revision of the class's script alone, and gives the next. Refuses a clash and new type errors. Warnings name the places that it could not follow.",
    confirm: 'Ask first, unless the person asked for this rename.',
    permission: 'script',
    effect: 'write',
    scope: 'project',
    input: strictObject({
      projectId,
      class: Type.String({ minLength: 1 }),
      member: Type.Optional(Type.String({ minLength: 1 })),
      to: Type.String({ minLength: 1 }),
      ...writeFields,
    }),
    output: WriteResultSchema,
    example: { ...example, class: 'Menu', member: 'helpPanel', to: 'helpBox', dryRun: true },
  }),
  defineAction({
    name: 'project_edit.merge',
    summary: 'list or resolve Git conflicts',
    details:
      'For a merge, rebase or cherry-pick that Git has stopped at. With no resolve and no expectedRevisions it only lists. Otherwise it merges each unmerged scene, prefab, meta, material, clip and settings file by node and property, markers or not, and runs git add on each that has no conflict left. Edits made since the merge stay. It does not commit. In a rebase, ours is the branch rebased onto.',
    confirm: 'Ask the person when it is not clear whose change should win.',
    permission: 'scene',
    effect: 'write',
    scope: 'project',
    input: strictObject({
      projectId,
      document: Type.Optional(
        Type.String({ description: 'Only this file and its meta, by db:// url or uuid.' }),
      ),
      resolve: Type.Optional(
        dictionary<'ours' | 'theirs'>(
          'By conflict id; "*" stands for all the others.',
          stringEnum(['ours', 'theirs']),
        ),
      ),
      ...writeFields,
    }),
    output: Type.Object({
      ...WriteResultSchema.properties,
      total: Type.Optional(Type.Integer({ description: 'The conflicts that are still open.' })),
      conflicts: Type.Optional(
        Type.Array(MergeConflictSchema, { description: 'As many of them as fit a page.' }),
      ),
      others: Type.Optional(
        Type.Array(Type.String(), { description: 'Unmerged files that need Git or an editor.' }),
      ),
      next: text,
    }),
    example,
  }),
  defineAction({
    name: 'project_edit.install_runtime',
    summary: "for game_* in a person's preview; run needs none",
    details:
      'Adds assets/cocos-mcp/runtime.ts, and connect.ts, which connects previews and debug builds. A later call updates runtime.ts.',
    permission: 'script',
    effect: 'write',
    scope: 'project',
    confirm: 'Ask first: it adds two scripts to the game.',
    input: strictObject({ projectId, ...writeFields }),
    output: WriteResultSchema,
    example,
  }),
] as const;
