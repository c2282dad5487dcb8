import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { cursor, described, document, node, projectId, strictObject, stringEnum } from '../fields';

const read = { permission: 'read', effect: 'read', scope: 'document' } as const;
const exampleTarget = { projectId: '<projectId>', document: 'db://assets/scenes/Menu.scene' };

const resolution = Type.Array(Type.Integer({ minimum: 1, maximum: 16384 }), { minItems: 2, maxItems: 2 });
const numbers = Type.Array(Type.Number());

export const layoutActions = [
  defineAction({
    ...read,
    name: 'scene_query.layout',
    summary: 'UI rectangles, and what is unseen or blocked',
    details:
      'Where the engine puts each active UI node when the document starts, before scripts and clips run. A rectangle is [x, y, width, height] in world units from its lower left corner. Problems come first. A prefab is laid out under a Canvas that fills the screen.',
    input: strictObject({
      projectId,
      document,
      root: Type.Optional(described(node, 'Report this subtree only, switched on if it is inactive.')),
      resolutions: Type.Optional(
        Type.Array(resolution, {
          maxItems: 8,
          description:
            'Windows as [width, height], beside the design resolution. Default a phone and a tablet.',
        }),
      ),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      resolutions: Type.Array(resolution, { description: 'The design resolution first.' }),
      problems: Type.Array(
        Type.Object({
          kind: stringEnum(['off_screen', 'not_rendered', 'blocked', 'overlap', 'zero_size']),
          asset: Type.String(),
          node: Type.String(),
          id: Type.String(),
          message: Type.String(),
          other: Type.Optional(Type.String({ description: 'The id of what blocks or overlaps it.' })),
          resolutions: Type.Optional(Type.Array(resolution, { description: 'Absent when all have it.' })),
          estimated: Type.Optional(Type.Boolean()),
        }),
      ),
      nodes: Type.Array(
        Type.Object({
          path: Type.String(),
          rect: numbers,
          others: Type.Optional(
            Type.Array(numbers, {
              description: 'At the other resolutions, in order. Absent when all are the same.',
            }),
          ),
          estimated: Type.Optional(Type.Boolean({ description: 'It depends on the size of a text.' })),
        }),
      ),
      cursor: Type.Optional(Type.String()),
    }),
    example: { ...exampleTarget, resolutions: [[2340, 1080]] },
  }),
  defineAction({
    ...read,
    name: 'scene_query.picture',
    summary: 'PNG of the 2D content',
    details:
      'Drawn from the files, without an editor, as the document starts: scripts and clips do not run, and 3D content and custom materials are left out. What cannot be drawn is a labelled box.',
    input: strictObject({
      projectId,
      document,
      root: Type.Optional(described(node, 'Show this subtree close up, switched on if it is inactive.')),
      resolution: Type.Optional(described(resolution, 'The window. Default the design resolution.')),
      size: Type.Optional(
        Type.Integer({
          minimum: 64,
          maximum: 2048,
          description: "The picture's longer side at most. Default 960.",
        }),
      ),
      outlines: Type.Optional(Type.Boolean({ description: 'Outline and name each node.' })),
    }),
    output: Type.Object({
      revision: Type.String(),
      size: resolution,
      shows: Type.Array(Type.Number(), { description: 'The part of the screen, as [x, y, width, height].' }),
      notes: Type.Optional(Type.Array(Type.String(), { description: 'What the picture leaves out.' })),
    }),
    example: { ...exampleTarget, outlines: true },
  }),
] as const;
