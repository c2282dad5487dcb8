import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { dictionary, dirtyPolicy, projectId, strictObject, stringEnum, texts } from '../fields';
import { example, menu } from './shared';

const control = { permission: 'build', effect: 'control', scope: 'project', needsEditor: true } as const;

const scene = Type.Optional(Type.String({ description: 'The scene to start with, by url or uuid.' }));

export const buildControl = [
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
    ...control,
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
