import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import {
  dictionary,
  dirtyPolicy,
  document,
  node,
  projectId,
  strictObject,
  stringEnum,
  writeFields,
} from '../fields';
import { WriteResultSchema } from '../manifest';

export const EDITOR_LOG_LEVELS = ['log', 'warn', 'error'] as const;

const text = Type.Optional(Type.String());
const texts = Type.Optional(Type.Array(Type.String()));
const activeByDefault = Type.Optional(
  Type.String({ description: 'A scene or prefab. Default the active one.' }),
);
const url = 'db://assets/scenes/Menu.scene';
const example = { projectId: '<projectId>' };

const documentControl = {
  permission: 'scene',
  effect: 'control',
  scope: 'document',
  needsEditor: true,
} as const;
const editorRead = { permission: 'read', effect: 'read', scope: 'project', needsEditor: true } as const;
const buildControl = { permission: 'build', effect: 'control', scope: 'project', needsEditor: true } as const;

const ActiveDocument = Type.Object({
  active: Type.Union([Type.String(), Type.Null()], {
    description: 'Null when no saved document is in front.',
  }),
  mode: Type.String(),
  revision: text,
});

export const documentActions = [
  defineAction({
    ...documentControl,
    name: 'scene_control.open',
    summary: 'show in Creator; edits do not need it',
    details:
      'A prefab opens in prefab mode. A document whose file has changed on disk is loaded again, unless that would lose edits.',
    confirm: 'Ask before saving what the person has not saved.',
    input: strictObject({ projectId, document, dirtyPolicy }),
    output: ActiveDocument,
    example: { ...example, document: url },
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

export const editorQueryActions = [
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
] as const;

const scene = Type.Optional(Type.String({ description: 'The scene to start with, by url or uuid.' }));

export const buildActions = [
  defineAction({
    ...buildControl,
    name: 'build_control.build',
    summary: '',
    details:
      "Builds into the folder that output names, with the options of the person's Build panel entry for that platform if there is one. Creator cannot build with unsaved edits. A long build goes on as a job, and writes are refused until it ends.",
    confirm: 'Ask before a native build, which can take many minutes.',
    input: strictObject({
      projectId,
      platform: Type.Optional(
        Type.String({ pattern: '^[a-z][a-z0-9-]*$', description: 'Default web-mobile.' }),
      ),
      debug: Type.Optional(Type.Boolean()),
      scene,
      dirtyPolicy,
    }),
    output: Type.Object({
      status: stringEnum(['succeeded', 'failed', 'cancelled']),
      output: Type.Optional(Type.String({ description: 'The folder on disk.' })),
      seconds: Type.Number(),
      errors: texts,
      warnings: texts,
    }),
    example: { ...example, platform: 'web-desktop', debug: true },
  }),
  defineAction({
    ...buildControl,
    name: 'build_control.preview',
    summary: 'url; open or reload waits for the game',
    details:
      "open starts the person's browser, or reloads the page that it opened before. Either then waits for the game to connect, if the project has the runtime.",
    input: strictObject({
      projectId,
      scene,
      open: Type.Optional(Type.Boolean()),
      reload: Type.Optional(
        Type.Boolean({ description: 'Reload the pages that are open; with none, open one.' }),
      ),
      timeoutMs: Type.Optional(
        Type.Integer({ minimum: 0, maximum: 120_000, description: 'For the game. Default 30000.' }),
      ),
    }),
    output: Type.Object({
      url: Type.String(),
      page: Type.Optional(stringEnum(['opened', 'reloaded'])),
      game: Type.Optional(dictionary('gameId and scene of the game that connected.')),
      warnings: texts,
    }),
    example: { ...example, scene: url, open: true },
  }),
  defineAction({
    ...buildControl,
    name: 'build_control.cancel',
    summary: '',
    details: "Stops the build that build started. It never stops one of the person's.",
    input: strictObject({ projectId }),
    output: Type.Object({ cancelled: Type.Boolean() }),
    example,
  }),
] as const;
