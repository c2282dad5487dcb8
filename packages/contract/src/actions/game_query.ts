import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { cursor, dictionary, strictObject, stringEnum, text, texts } from '../fields';
import { game, gameStatus, liveNode } from '../play';
import { example } from './shared';

const query = { permission: 'game', effect: 'read', scope: 'game' } as const;

export const gameQuery = [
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
    details:
      'The live nodes. An outline line is: name, id, components, marks. ×N stands for N equal siblings, which json lists. Ids last as long as the node.',
    input: strictObject({
      ...game,
      root: Type.Optional(liveNode),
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
      node: liveNode,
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
      ...gameStatus,
    }),
    example,
  }),
  defineAction({
    ...query,
    name: 'game_query.stats',
    summary: 'draw calls, frame time, memory',
    details: 'What the game costs now. It draws one frame, and runs no game logic.',
    input: strictObject(game),
    output: Type.Object({
      drawCalls: Type.Optional(Type.Integer()),
      triangles: Type.Optional(Type.Number()),
      frameMs: Type.Optional(
        Type.Object(
          { mean: Type.Number(), max: Type.Number(), frames: Type.Integer() },
          { description: "The last frames, up to 60, on this machine. The GPU's time is not in it." },
        ),
      ),
      textureBytes: Type.Optional(Type.Number()),
      bufferBytes: Type.Optional(Type.Number({ description: 'Meshes and other GPU buffers.' })),
      heapBytes: Type.Optional(Type.Number({ description: "JavaScript's, garbage included." })),
      unknown: Type.Optional(Type.Array(Type.String(), { description: 'What could not be measured.' })),
    }),
    example,
  }),
  defineAction({
    ...query,
    name: 'game_query.explain_collision',
    summary: '',
    details:
      'Whether two nodes, 2D or 3D, stop each other and report contact when they meet, and what prevents it.',
    input: strictObject({ ...game, node: liveNode, other: liveNode }),
    output: Type.Object({
      blocks: Type.Boolean({ description: 'They stop or push each other.' }),
      events: Type.Boolean({ description: 'Contact or trigger events are sent.' }),
      reasons: texts,
      warnings: texts,
      physics: text,
      bodies: Type.Optional(Type.Array(dictionary('node, type, colliders, groups and speed.'))),
    }),
    example: { ...example, node: 'Canvas/Ball', other: 'Canvas/Floor' },
  }),
] as const;
