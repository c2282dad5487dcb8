import { type Static, type TInteger, type TOptional, Type } from '@sinclair/typebox';
import { dictionary, projectId, strictObject, stringEnum } from './fields';

export const game = {
  projectId,
  gameId: Type.Optional(Type.String({ description: 'Which copy, when several are running.' })),
};

export const liveNode = Type.String({
  description: 'An id from the live tree, or a path such as Canvas/Player.',
});
export const liveScene = Type.Optional(Type.String({ description: 'A scene, by name or db:// url.' }));
const place = Type.Union([Type.String(), Type.Array(Type.Number(), { minItems: 2, maxItems: 2 })], {
  description: 'A node, or [x,y] in UI coordinates, from the bottom left.',
});
const frames = (minimum: number, description: string): TOptional<TInteger> =>
  Type.Optional(Type.Integer({ minimum, maximum: 108_000, description }));
export const gameStatus = { scene: Type.Optional(Type.String()), paused: Type.Optional(Type.Boolean()) };

export const TimedInputSchema = strictObject({
  tap: Type.Optional(place),
  drag: Type.Optional(place),
  to: Type.Optional(place),
  button: Type.Optional(
    stringEnum(['left', 'middle', 'right'], "The mouse's, for tap and drag. Default left."),
  ),
  pinch: Type.Optional(place),
  gap: Type.Optional(
    Type.Array(Type.Number({ minimum: 0 }), {
      minItems: 2,
      maxItems: 2,
      description: 'For pinch: how far apart the two fingers start and end, side by side, in UI units.',
    }),
  ),
  key: Type.Optional(Type.String({ description: 'Such as ArrowLeft, Space or a.' })),
  text: Type.Optional(Type.String({ description: 'Replaces the text of the EditBox that was just tapped.' })),
  call: Type.Optional(Type.String({ description: "One of the game's tools." })),
  input: Type.Optional(dictionary('For call.')),
  frame: frames(
    0,
    'Starts after this many frames. Default: one frame after the previous input ends; four for a tap, drag or pinch. Presses that overlap are fingers.',
  ),
  frames: frames(1, 'How long it is held. Default 1, and 10 for a drag or pinch.'),
});
export type TimedInput = Static<typeof TimedInputSchema>;

const watched = Type.String({
  description:
    'Canvas/Player:position.x, Canvas/Score:Label.string, a tool: get_player_info().name, or how many nodes match: Canvas/Pool/Bat*:count, and :activeCount.',
});
const ConditionSchema = strictObject({
  watch: watched,
  equals: Type.Optional(Type.Unknown()),
  within: Type.Optional(Type.Number({ minimum: 0, description: 'How far numbers may be from equals.' })),
  above: Type.Optional(Type.Number()),
  below: Type.Optional(Type.Number()),
  exists: Type.Optional(Type.Boolean()),
});
export type Condition = Static<typeof ConditionSchema>;

const ExpectationSchema = strictObject({
  ...ConditionSchema.properties,
  frame: frames(0, 'Checked at this frame. Default: the last.'),
  when: Type.Optional(stringEnum(['always', 'ever'], 'Checked on every frame instead.')),
});
export type Expectation = Static<typeof ExpectationSchema>;

/** The fields of `play`, which are also those of a playtest file. */
export const PlaySchema = strictObject({
  frames: frames(0, 'Default: to the last input or expect, or 600 with until.'),
  inputs: Type.Optional(Type.Array(TimedInputSchema, { maxItems: 5000 })),
  watch: Type.Optional(Type.Array(watched, { maxItems: 32 })),
  until: Type.Optional(ConditionSchema),
  expect: Type.Optional(Type.Array(ExpectationSchema, { maxItems: 100 })),
  restart: Type.Optional(Type.Boolean({ description: 'Load the scene afresh first; scene implies it.' })),
  scene: liveScene,
  seed: Type.Optional(Type.Integer({ description: 'For Math.random. Default 1.' })),
  fps: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000, description: 'The fixed step. Default 60.' })),
  samples: Type.Optional(
    Type.Integer({ minimum: 2, maximum: 1000, description: 'Most points shown for a value. Default 12.' }),
  ),
});

export const InputReportSchema = Type.Optional(
  Type.Array(dictionary('frame, and hit, id, clicked and missed, or text, or result.'), {
    description:
      'One for each tap, drag, pinch, text and call. Past 50, the last entry counts those that are left out.',
  }),
);
export const uncaught = Type.Optional(
  Type.Array(Type.String(), { description: 'Uncaught errors meanwhile.' }),
);

export const PlayResultSchema = Type.Object({
  frames: Type.Integer(),
  stopped: Type.Optional(
    stringEnum(['until', 'frames', 'time_limit', 'error'], '"frames" means that until never held.'),
  ),
  passed: Type.Optional(Type.Boolean({ description: 'With expect.' })),
  failed: Type.Optional(Type.Array(dictionary('The expectation, with frame and actual.'))),
  trace: Type.Optional(dictionary<[number, unknown][]>('For each value, [frame,value] where it changed.')),
  ranges: Type.Optional(dictionary<number[]>('Least and greatest of each number whose trace was thinned.')),
  digest: Type.Optional(Type.String({ description: 'Of every watched value on every frame.' })),
  missing: Type.Optional(Type.Array(Type.String(), { description: 'Watched values that never existed.' })),
  inputs: InputReportSchema,
  errors: uncaught,
  idleFrames: Type.Optional(Type.Integer({ description: 'Frames in which the game had paused itself.' })),
  ...gameStatus,
});
export type PlayResult = Static<typeof PlayResultSchema>;
