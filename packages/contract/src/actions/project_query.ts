import { type Static, Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import {
  cursor,
  described,
  dictionary,
  projectId,
  silenced,
  strictObject,
  stringEnum,
  text,
  texts,
} from '../fields';
import { ChangeSchema, DiagnosticsSchema } from '../manifest';
import { example, readProject, under } from './shared';

export const EDITOR_LOG_LEVELS = ['log', 'warn', 'error'] as const;

const editorRead = { ...readProject, needsEditor: true } as const;

const bytes = Type.Integer();
const wasted = Type.Integer({ description: 'Of the further copies.' });
const usedBy = Type.Optional(
  Type.String({
    description: "What brings it in. Absent for a scene, and for a file in the bundle's folder.",
  }),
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
  'script_error',
  'repeated_class',
  'orphaned_value',
  'wrong_value',
  'unset_property',
  'missing_component',
  'conflicting_components',
  'missing_module',
  'broken_asset',
  'broken_name',
  'ignored_value',
  'unreachable',
  'text_overflow',
  'missing_glyph',
  'runtime_error',
]);

const ProblemSchema = Type.Object({
  kind: problemKind,
  severity: Type.Optional(stringEnum(['warning'], 'Absent for an error.')),
  asset: Type.String(),
  line: Type.Optional(Type.Integer()),
  node: text,
  id: text,
  component: text,
  property: text,
  uuid: text,
  message: Type.String(),
  cure: Type.String(),
  count: Type.Optional(Type.Integer({ description: 'How often the file has it; node is the first place.' })),
  alsoIn: Type.Optional(
    Type.Array(Type.String(), { description: 'Documents that inherit it from this prefab.' }),
  ),
});
export type Problem = Static<typeof ProblemSchema>;

export const projectQuery = [
  defineAction({
    ...readProject,
    example,
    name: 'project_query.info',
    summary: "scenes, counts, the person's selection",
    input: strictObject({ projectId }),
    output: dictionary(
      'name, creator, mode, designResolution, scenes, bundles, and the number of assets by importer. In Creator, editor: mode, active, background, unsaved, diskChanged and selection.',
    ),
  }),
  defineAction({
    ...readProject,
    example,
    name: 'project_query.overview',
    summary: 'learn a game: scripts, loads, buttons',
    details:
      'Scenes, then prefabs, in the order in which the game reaches them. A ? marks a string that only looks like the name. Give a folder or one document as under to see more of it.',
    input: strictObject({ projectId, under, cursor }),
    output: Type.Object({
      startScene: Type.Optional(Type.String({ description: 'Absent when nothing in the project says.' })),
      scenes: Type.Optional(Type.Integer()),
      prefabs: Type.Optional(Type.Integer()),
      bundles: texts,
      unreadable: texts,
      documents: Type.Array(
        Type.Object({
          document: Type.String(),
          bundle: text,
          loadedBy: texts,
          nodes: Type.Optional(Type.Integer()),
          scripts: texts,
          holds: texts,
          instances: texts,
          buttons: texts,
          unreadable: text,
        }),
      ),
      next: text,
      cursor: text,
    }),
  }),
  defineAction({
    ...readProject,
    example,
    name: 'project_query.settings',
    summary: '',
    input: strictObject({ projectId }),
    output: dictionary(
      'revisions, designResolution, layers, physicsGroups, collisions, gravity, startScene, modules, bundleConfigs, texturePresets; unreadable if the last two are unknown.',
    ),
  }),
  defineAction({
    ...readProject,
    example,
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
    ...readProject,
    name: 'project_query.check',
    summary: 'what breaks the game, in scenes, scripts, assets and settings',
    details: 'Errors come first. Repeats within a file are one problem with a count.',
    input: strictObject({
      projectId,
      under,
      kind: Type.Optional(described(problemKind, 'List only these. The counts stay those of all.')),
      run: Type.Optional(
        Type.Boolean({
          description: 'Also play the first second of each saved scene, as build_control run would.',
        }),
      ),
      cursor,
    }),
    output: Type.Object({
      errors: Type.Integer(),
      warnings: Type.Integer(),
      silenced,
      files: Type.Integer({ description: 'Scenes, prefabs, materials and clips that were read.' }),
      problems: Type.Array(ProblemSchema),
      notChecked: texts,
      next: text,
      cursor: text,
    }),
    example,
  }),
  defineAction({
    ...readProject,
    name: 'project_query.size',
    summary: 'bundles, bytes and waste',
    details:
      'What a release build holds, from the saved files. Each list has its first ten entries; name a bundle to page through its files.',
    input: strictObject({
      projectId,
      platform: Type.Optional(
        Type.String({
          pattern: '^[\\w-]+$',
          description: "Creator's name, such as wechatgame. Default that of the newest build.",
        }),
      ),
      from: Type.Optional(
        stringEnum(['source', 'build'], 'Default source, which gives estimates. A build gives real bytes.'),
      ),
      bundle: text,
      cursor,
    }),
    output: Type.Object({
      platform: Type.String(),
      estimated: Type.Optional(Type.Boolean()),
      build: text,
      bytes,
      outsideBundles: Type.Optional(Type.Integer({ description: 'The engine and what starts it.' })),
      mainPackage: Type.Optional(Type.Object({ bytes, limit: Type.Optional(bytes) })),
      bundles: Type.Array(
        Type.Object({
          name: Type.String(),
          bytes,
          place: Type.Optional(stringEnum(['subpackage', 'remote'])),
          scripts: Type.Optional(bytes),
          files: Type.Optional(Type.Integer()),
        }),
      ),
      largest: Type.Array(Type.Object({ asset: Type.String(), bytes, bundle: text, usedBy })),
      repeated: Type.Array(
        Type.Object({ asset: Type.String(), bytes: wasted, bundles: Type.Array(Type.String()) }),
      ),
      identical: Type.Optional(Type.Array(Type.Object({ assets: Type.Array(Type.String()), bytes: wasted }))),
      dependencies: Type.Optional(
        Type.Array(
          Type.Object({
            bundle: Type.String(),
            needs: Type.String(),
            files: Type.Integer(),
            asset: Type.String(),
            usedBy,
          }),
        ),
      ),
      atlases: Type.Optional(
        Type.Array(Type.Object({ asset: Type.String(), frames: Type.Integer(), referred: Type.Integer() })),
      ),
      problems: Type.Array(
        Type.Object({
          kind: stringEnum([
            'over_limit',
            'near_limit',
            'early_dependency',
            'repeated',
            'identical',
            'unused_module',
          ]),
          message: Type.String(),
          cure: Type.String(),
        }),
      ),
      notChecked: texts,
      next: text,
      cursor: text,
    }),
    example: { ...example, platform: 'wechatgame' },
  }),
  defineAction({
    ...editorRead,
    name: 'project_query.logs',
    summary: "Creator's console",
    details:
      'The newest page, or with a cursor what came after it. Repeats are counted. What a game prints in a browser is in game_query logs.',
    input: strictObject({
      projectId,
      level: Type.Optional(stringEnum(EDITOR_LOG_LEVELS, 'This level and worse. Default log.')),
      stacks: Type.Optional(Type.Boolean()),
      cursor: Type.Optional(Type.String({ description: 'From the last reply.' })),
    }),
    output: Type.Object({
      logs: Type.Array(
        Type.Object({
          level: stringEnum(EDITOR_LOG_LEVELS),
          text: Type.String(),
          times: Type.Optional(Type.Integer()),
          stack: text,
        }),
      ),
      cursor: Type.String(),
      skipped: Type.Optional(
        Type.Integer({ description: 'Older messages that were left out. Cursor "0" starts at the first.' }),
      ),
      more: Type.Optional(Type.Integer({ description: 'Newer messages that follow the cursor.' })),
    }),
    example: { ...example, level: 'warn' },
  }),
  defineAction({
    ...editorRead,
    name: 'project_query.screenshot',
    summary: "Creator's scene view",
    details: 'A PNG of what the person sees, grid and toolbar included. The window has to be visible.',
    input: strictObject({ projectId }),
    output: dictionary('width and height, and the image as a second content block.'),
    example,
  }),
  defineAction({
    ...readProject,
    name: 'project_query.manifest',
    summary: "the rest of a write's reply, by its cursor",
    details: 'Each warning and change that the reply to a write grouped or left out, in pages.',
    input: strictObject({
      projectId,
      cursor: Type.String({ description: "From the write's manifest, or the previous page." }),
    }),
    output: Type.Object({
      warnings: Type.Array(Type.String()),
      notApplied: Type.Array(ChangeSchema),
      changes: Type.Array(ChangeSchema),
      cursor: text,
    }),
    example: { ...example, cursor: '<cursor>' },
  }),
  defineAction({
    ...readProject,
    name: 'project_query.job',
    summary: 'result of a call that took over 50 s',
    details:
      "Waits up to 50 s more. Answers with the call's own reply once it has ended, and until then with its progress.",
    input: strictObject({ projectId, job: Type.String({ description: 'From the reply to the long call.' }) }),
    output: dictionary('The reply of the call, or job, status "running" and progress.'),
    example: { ...example, job: '<job>' },
  }),
] as const;
