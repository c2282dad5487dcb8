import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { dictionary, strictObject, stringEnum, text } from '../fields';
import {
  game,
  gameStatus,
  InputReportSchema,
  liveNode,
  liveScene,
  PlayResultSchema,
  PlaySchema,
  TimedInputSchema,
  uncaught,
} from '../play';
import { example } from './shared';

const control = { permission: 'game', effect: 'control', scope: 'game' } as const;

export const gameControl = [
  defineAction({
    ...control,
    name: 'game_control.call',
    summary: '',
    details: "Runs one of the game's own tools, between two frames.",
    input: strictObject({
      ...game,
      tool: Type.String({ description: 'From list_tools.' }),
      input: Type.Optional(dictionary("As the tool's schema says.")),
      timeoutMs: Type.Optional(Type.Integer({ minimum: 1, maximum: 50_000, description: 'Default 10000.' })),
    }),
    output: Type.Object({ result: Type.Unknown() }),
    example: { ...example, tool: 'move_player', input: { x: 100, y: 0, z: 0 } },
  }),
  defineAction({
    ...control,
    name: 'game_control.set',
    summary: 'not saved',
    details: 'Changes a live node, and reads the values back. No file changes.',
    input: strictObject({
      ...game,
      node: liveNode,
      props: Type.Optional(dictionary('Of the node, such as {"position":[0,100,0]}.')),
      components: Type.Optional(dictionary<Record<string, unknown>>('By class.', { type: 'object' })),
    }),
    output: Type.Object({
      status: stringEnum(['applied', 'unchanged', 'partial']),
      changes: Type.Optional(Type.Array(dictionary('property, before and after.'))),
      notApplied: Type.Optional(Type.Array(dictionary('property, wanted and after.'))),
    }),
    example: { ...example, node: 'Canvas/Player', components: { Player: { speed: 600 } } },
  }),
  defineAction({
    ...control,
    name: 'game_control.input',
    summary: '',
    details:
      'Real pointer and key events, so hit testing applies. Steps the frames that they take, even while paused.',
    input: strictObject({ ...game, inputs: Type.Array(TimedInputSchema, { minItems: 1, maxItems: 5000 }) }),
    output: Type.Object({
      frames: Type.Integer(),
      inputs: InputReportSchema,
      errors: uncaught,
      ...gameStatus,
    }),
    example: { ...example, inputs: [{ tap: 'Canvas/Buttons/Play' }, { key: 'ArrowRight', frames: 30 }] },
  }),
  defineAction({
    ...control,
    name: 'game_control.play',
    summary:
      'fixed steps, then paused; saved as a .json file with expect, `cocos-mcp playtest FILE` replays it',
    details:
      'Runs frames at a fixed step with seeded randomness and returns a trace. With restart or scene it is repeatable.',
    input: strictObject({ ...game, ...PlaySchema.properties }),
    output: PlayResultSchema,
    example: {
      ...example,
      scene: 'Level',
      inputs: [{ key: 'ArrowRight', frames: 120 }],
      watch: ['Canvas/Player:position.x'],
      until: { watch: 'Canvas:Level.score', above: 0 },
    },
  }),
  defineAction({
    ...control,
    name: 'game_control.pause',
    summary: '',
    input: strictObject(game),
    output: Type.Object(gameStatus),
    example,
  }),
  defineAction({
    ...control,
    name: 'game_control.resume',
    summary: '',
    input: strictObject(game),
    output: Type.Object({ ...gameStatus, note: text }),
    example,
  }),
  defineAction({
    ...control,
    name: 'game_control.restart',
    summary: '',
    details:
      'Loads the current scene afresh, or another, and runs its first frame. A paused game stays paused.',
    input: strictObject({ ...game, scene: liveScene }),
    output: Type.Object(gameStatus),
    example: { ...example, scene: 'Level' },
  }),
] as const;
