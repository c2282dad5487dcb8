import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { dictionary, dirtyPolicy, projectId, strictObject, stringEnum, text, texts } from '../fields';
import { example, menu } from './shared';

const anywhere = { permission: 'build', effect: 'control', scope: 'project' } as const;
const control = { ...anywhere, needsEditor: true } as const;

const scene = Type.Optional(Type.String({ description: 'The scene to start with, by name, url or uuid.' }));

export const buildControl = [
  defineAction({
    ...anywhere,
    name: 'build_control.run',
    summary: "today's files in a hidden browser, no Creator needed; then use game_*",
    details:
      'Answers after the first frame, and takes the place of the game that it last started. It runs on the engine of any Creator 3.8 web build, reaches no other host unless settings/cocos-mcp.json lists it, and needs the game permission too.',
    input: strictObject({
      projectId,
      scene,
      from: Type.Optional(
        stringEnum(
          ['source', 'build', 'preview'],
          "Default source. build is the project's newest web build, and preview Creator's.",
        ),
      ),
      size: Type.Optional(
        Type.Array(Type.Integer({ minimum: 16, maximum: 4096 }), {
          minItems: 2,
          maxItems: 2,
          description: 'The window. Default the design resolution, at most 1280 long.',
        }),
      ),
    }),
    output: Type.Object({
      gameId: Type.String(),
      scene: text,
      engine: text,
      errors: Type.Array(Type.String()),
      unavailable: Type.Array(Type.Object({ asset: Type.String(), reason: Type.String() }), {
        description: "What is missing, or not as today's files have it.",
      }),
      moreUnavailable: Type.Optional(Type.Integer()),
      blocked: Type.Optional(Type.Array(Type.String(), { description: 'Addresses that it tried to reach.' })),
    }),
    example: { ...example, scene: menu },
  }),
  defineAction({
    ...anywhere,
    name: 'build_control.stop',
    summary: '',
    details: 'Ends the game that run started, and no other.',
    input: strictObject({ projectId }),
    output: Type.Object({ stopped: Type.Boolean() }),
    example,
  }),
  defineAction({
    ...control,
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
    ...anywhere,
    name: 'build_control.preview',
    summary: 'url; open or reload waits for the game',
    details:
      "open starts the person's browser, or reloads the page that it opened before. Either then waits for the game to connect, if the project has the runtime. Without Creator it serves today's files at a url for the person to open.",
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
    example: { ...example, scene: menu, open: true },
  }),
  defineAction({
    ...control,
    name: 'build_control.cancel',
    summary: '',
    details: "Stops the build that build started. It never stops one of the person's.",
    input: strictObject({ projectId }),
    output: Type.Object({ cancelled: Type.Boolean() }),
    example,
  }),
] as const;
