import { type Static, Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { cursor, dictionary, projectId, strictObject, writeFields } from '../fields';
import { DiagnosticsSchema, WriteResultSchema } from '../manifest';

const read = {
  permission: 'read',
  effect: 'read',
  scope: 'project',
  example: { projectId: '<projectId>' },
} as const;
const pixels = Type.Optional(Type.Integer({ minimum: 1, maximum: 16384 }));
const bitOrSwitch = { type: ['integer', 'boolean'] };

export const SettingsChangeSchema = strictObject({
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
  modules: Type.Optional(dictionary<boolean>('Engine modules to switch on or off.', { type: 'boolean' })),
});
export type SettingsChange = Static<typeof SettingsChangeSchema>;

export const projectSettingsActions = [
  defineAction({
    ...read,
    name: 'project_query.info',
    summary: "scenes, counts, the person's selection",
    input: strictObject({ projectId }),
    output: dictionary(
      'name, creator, mode, designResolution, scenes, bundles, and the number of assets by importer. In Creator, editor: mode, active, background, unsaved, diskChanged and selection.',
    ),
  }),
  defineAction({
    ...read,
    name: 'project_query.settings',
    summary: '',
    input: strictObject({ projectId }),
    output: dictionary('revisions, designResolution, layers, physicsGroups, collisions, modules.'),
  }),
  defineAction({
    ...read,
    name: 'project_query.diagnostics',
    summary: 'TypeScript errors',
    details:
      "Checks the scripts with the project's tsconfig.json against the typings of Cocos Creator 3.8.8. Runs none of them.",
    input: strictObject({
      projectId,
      asset: Type.Optional(Type.String({ description: 'A script or folder. Default all.' })),
      cursor,
    }),
    output: DiagnosticsSchema,
  }),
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
      projectId: '<projectId>',
      settings: { physicsGroups: { ENEMY: true }, collisions: { ENEMY: ['DEFAULT'] } },
      expectedRevisions: { settings: '<revision>' },
    },
  }),
] as const;
