import { type Static, type TInteger, type TOptional, Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { cursor, dictionary, projectId, strictObject, stringEnum } from '../fields';

const query = { permission: 'game', effect: 'read', scope: 'game' } as const;
const control = { permission: 'game', effect: 'control', scope: 'game' } as const;
const game = {
  projectId,
  gameId: Type.Optional(Type.String({ description: 'Which copy, when several are running.' })),
};
const example = { projectId: '<projectId>' };

const node = Type.String({ description: 'An id from the live tree, or a path such as Canvas/Player.' });
const scene = Type.Optional(Type.String({ description: 'A scene, by name or db:// url.' }));
const place = Type.Union([Type.String(), Type.Array(Type.Number(), { minItems: 2, maxItems: 2 })], {
  description: 'A node, or [x,y] in UI coordinates, from the bottom left.',
});
const frames = (minimum: number, description: string): TOptional<TInteger> =>
  Type.Optional(Type.Integer({ minimum, maximum: 108_000, description }));
const status = { scene: Type.Optional(Type.String()), paused: Type.Optional(Type.Boolean()) };

const TimedInputSchema = strictObject({
  tap: Type.Optional(place),
  drag: Type.Optional(place),
  to: Type.Optional(place),
  key: Type.Optional(Type.String({ description: 'Such as ArrowLeft, Space or a.' })),
  text: Type.Optional(Type.String({ description: 'Replaces the text of the EditBox that was just tapped.' })),
  call: Type.Optional(Type.String({ description: "One of the game's tools." })),
  input: Type.Optional(dictionary('For call.')),
  frame: frames(
    0,
    'Starts after this many frames. Default: one frame after the previous input ends; four for a tap or drag.',
  ),
  frames: frames(1, 'How long it is held. Default 1, and 10 for a drag.'),
});
export type TimedInput = Static<typeof TimedInputSchema>;

const watched = Type.String({
  description: 'Canvas/Player:position.x, Canvas/Score:Label.string, or a tool: get_player_info().name.',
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
  scene,
  seed: Type.Optional(Type.Integer({ description: 'For Math.random. Default 1.' })),
  fps: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000, description: 'The fixed step. Default 60.' })),
  samples: Type.Optional(
    Type.Integer({ minimum: 2, maximum: 1000, description: 'Most points shown for a value. Default 12.' }),
  ),
});

const InputReportSchema = Type.Optional(
  Type.Array(dictionary('frame, and hit, id, clicked and missed, or text, or result.'), {
    description:
      'One for each tap, drag, text and call. Past 50, the last entry counts those that are left out.',
  }),
);
const uncaught = Type.Optional(Type.Array(Type.String(), { description: 'Uncaught errors meanwhile.' }));

const PlayResultSchema = Type.Object({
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
  ...status,
});
export type PlayResult = Static<typeof PlayResultSchema>;

export const gameActions = [
  defineAction({
    ...query,
    name: 'game_query.list_tools',
    summary: "the game's own",
    input: strictObject({ ...game, cursor }),
    output: Type.Object({ tools: Type.Array(dictionary('name, description and input.')), cursor }),
    example,
  }),
  defineAction({
    ...query,
    name: 'game_query.tree',
    summary: '',
    details: 'The live nodes. An outline line is: name, id, components, marks. Ids last as long as the node.',
    input: strictObject({
      ...game,
      root: Type.Optional(node),
      depth: Type.Optional(Type.Integer({ minimum: 1, description: 'Levels to show. Default all.' })),
      format: Type.Optional(stringEnum(['outline', 'json'])),
      cursor,
    }),
    output: Type.Object({
      scene: Type.String(),
      nodes: Type.Array(dictionary('id, name, path, active, position and components.')),
      cursor,
    }),
    example,
  }),
  defineAction({
    ...query,
    name: 'game_query.get',
    summary: '',
    details: 'A live node. Engine components leave out defaults; a script shows all its fields.',
    input: strictObject({
      ...game,
      node,
      component: Type.Optional(Type.String({ description: 'Show this component only, defaults too.' })),
    }),
    output: Type.Object({ node: dictionary('id, path, transform and components.') }),
    example: { ...example, node: 'Canvas/Player' },
  }),
  defineAction({
    ...query,
    name: 'game_query.logs',
    summary: '',
    details: "The game's latest console lines and uncaught errors. With the cursor, only newer ones.",
    input: strictObject({
      ...game,
      level: Type.Optional(stringEnum(['log', 'warn', 'error'], 'This level and worse.')),
      cursor,
    }),
    output: Type.Object({
      logs: Type.Array(dictionary('level (log, warn, error or uncaught), text and times.')),
      more: Type.Optional(Type.Integer({ description: 'Newer lines that follow the cursor.' })),
      skipped: Type.Optional(Type.Integer({ description: 'Older lines that are not shown.' })),
      cursor: Type.String(),
    }),
    example: { ...example, level: 'error' },
  }),
  defineAction({
    ...query,
    name: 'game_query.screenshot',
    summary: '',
    details: "The game's canvas as an image. Taking it runs no game logic.",
    input: strictObject({
      ...game,
      width: Type.Optional(
        Type.Integer({ minimum: 16, maximum: 4096, description: 'At most this wide. Default 960.' }),
      ),
    }),
    output: Type.Object({
      size: Type.Array(Type.Integer()),
      view: Type.Array(Type.Number(), { description: 'The same area in the coordinates that taps take.' }),
      ...status,
    }),
    example,
  }),
  defineAction({
    ...query,
    name: 'game_query.explain_collision',
    summary: '',
    details:
      'Whether two nodes, 2D or 3D, stop each other and report contact when they meet, and what prevents it.',
    input: strictObject({ ...game, node, other: node }),
    output: Type.Object({
      blocks: Type.Boolean({ description: 'They stop or push each other.' }),
      events: Type.Boolean({ description: 'Contact or trigger events are sent.' }),
      reasons: Type.Optional(Type.Array(Type.String())),
      warnings: Type.Optional(Type.Array(Type.String())),
      physics: Type.Optional(Type.String()),
      bodies: Type.Optional(Type.Array(dictionary('node, type, colliders, groups and speed.'))),
    }),
    example: { ...example, node: 'Canvas/Ball', other: 'Canvas/Floor' },
  }),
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
      node,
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
    output: Type.Object({ frames: Type.Integer(), inputs: InputReportSchema, errors: uncaught, ...status }),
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
    output: Type.Object(status),
    example,
  }),
  defineAction({
    ...control,
    name: 'game_control.resume',
    summary: '',
    input: strictObject(game),
    output: Type.Object({ ...status, note: Type.Optional(Type.String()) }),
    example,
  }),
  defineAction({
    ...control,
    name: 'game_control.restart',
    summary: '',
    details:
      'Loads the current scene afresh, or another, and runs its first frame. A paused game stays paused.',
    input: strictObject({ ...game, scene }),
    output: Type.Object(status),
    example: { ...example, scene: 'Level' },
  }),
] as const;
