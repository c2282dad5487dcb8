import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import {
  cursor,
  described,
  dictionary,
  document,
  node,
  projectId,
  silenced,
  strictObject,
  stringEnum,
  text,
  texts,
} from '../fields';
import { ChangeSchema } from '../manifest';
import { NodeFilterSchema } from '../scene-ops';
import { example, inLevel, menu, readDocument, readProject } from './shared';

const inMenu = { ...example, document: menu };
const resolution = Type.Array(Type.Integer({ minimum: 1, maximum: 16384 }), { minItems: 2, maxItems: 2 });
const numbers = Type.Array(Type.Number());
const values = Type.Optional(dictionary('By what select names, where the node has it.'));

export const sceneQuery = [
  defineAction({
    ...readDocument,
    name: 'scene_query.tree',
    summary: 'outline of names, ids, components',
    details:
      'Depth-first, prefab instances expanded. An outline line is: name, id, components (UITransform left out), marks in brackets. The outline folds bones and repeated instances; json lists all.',
    input: strictObject({
      projectId,
      document,
      root: Type.Optional(node),
      depth: Type.Optional(Type.Integer({ minimum: 1, description: 'Levels to show. Default all.' })),
      format: Type.Optional(stringEnum(['outline', 'json'])),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      nodes: Type.Array(
        Type.Object({
          id: Type.String(),
          name: Type.String(),
          path: Type.String(),
          active: Type.Boolean(),
          position: Type.Array(Type.Number()),
          components: Type.Array(Type.String()),
        }),
      ),
      cursor: text,
    }),
    example: inMenu,
  }),
  defineAction({
    ...readDocument,
    name: 'scene_query.get',
    summary: 'non-default values; node "/" has scene globals',
    input: strictObject({
      projectId,
      document,
      node,
      component: Type.Optional(Type.String({ description: 'Show this component only.' })),
      defaults: Type.Optional(Type.Boolean({ description: 'Show default values too.' })),
      property: Type.Optional(
        Type.String({ description: 'Show this value only; a long one comes in pages.' }),
      ),
      depth: Type.Optional(Type.Integer({ minimum: 1, description: 'Levels to show. Default 1, the node.' })),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      node: dictionary('In the shape of an apply spec.'),
      problems: Type.Optional(
        Type.Array(
          Type.Object({
            kind: stringEnum(['orphaned_value', 'wrong_value']),
            id: Type.Optional(Type.String({ description: 'For a node below.' })),
            property: Type.String(),
            value: Type.Unknown(),
            message: Type.String(),
          }),
          { description: 'Saved values that the script no longer takes.' },
        ),
      ),
      next: text,
      cursor: text,
    }),
    example: { ...inMenu, node: 'Canvas/Title' },
  }),
  defineAction({
    ...readProject,
    name: 'scene_query.find',
    summary: 'in one document or all; name takes *',
    input: strictObject({
      projectId,
      document: Type.Optional(document),
      ...NodeFilterSchema.properties,
      select: Type.Optional(
        Type.Array(Type.String(), { maxItems: 12, description: 'Values to show: Label.string, position.x.' }),
      ),
      count: Type.Optional(
        Type.Boolean({ description: 'Totals alone: by document, or with select by its values.' }),
      ),
      cursor,
    }),
    output: Type.Object({
      total: Type.Integer(),
      matches: Type.Optional(
        Type.Array(Type.Object({ document: Type.String(), id: Type.String(), path: Type.String(), values })),
      ),
      counts: Type.Optional(Type.Array(Type.Object({ document: text, values, count: Type.Integer() }))),
      revisions: Type.Optional(dictionary<string>('Of the documents of these matches.')),
      unreadable: texts,
      cursor: text,
    }),
    example: { ...example, component: 'Label', where: { fontSize: 40 } },
  }),
  defineAction({
    ...readProject,
    name: 'scene_query.describe_class',
    summary: 'properties; no class lists components and templates',
    input: strictObject({
      projectId,
      class: Type.Optional(Type.String({ description: 'An engine or script class, or Node.' })),
    }),
    output: dictionary('The class, what it requires, and the type and default of each property.'),
    example: { ...example, class: 'Label' },
  }),
  defineAction({
    ...readDocument,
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
      safeArea: Type.Optional(
        Type.Array(Type.Number({ minimum: 0 }), {
          minItems: 4,
          maxItems: 4,
          description: 'What notches take of each window, in its pixels: [top, right, bottom, left].',
        }),
      ),
      strings: Type.Optional(
        Type.Record(Type.String(), Type.String(), {
          description:
            "Texts to try, by a node's path or id, or by the text that they replace. Nothing is saved.",
        }),
      ),
      problemsOnly: Type.Optional(Type.Boolean({ description: 'Leave nodes empty.' })),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      resolutions: Type.Array(resolution, { description: 'The design resolution first.' }),
      note: text,
      problems: Type.Array(
        Type.Object({
          kind: stringEnum([
            'off_screen',
            'not_rendered',
            'blocked',
            'overlap',
            'zero_size',
            'unreachable',
            'text_overflow',
            'missing_glyph',
            'unsafe_area',
          ]),
          asset: Type.String(),
          node: Type.String(),
          id: Type.String(),
          message: Type.String(),
          other: Type.Optional(Type.String({ description: 'The id of what blocks or overlaps it.' })),
          resolutions: Type.Optional(Type.Array(resolution, { description: 'Absent when all have it.' })),
          estimated: Type.Optional(Type.Boolean()),
        }),
      ),
      silenced,
      likelyMeant: Type.Optional(
        Type.Integer({
          description: 'Problems left out as they look deliberate. Any root, "/" too, lists them.',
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
      unmatched: Type.Optional(
        Type.String({ description: 'The keys of strings that no text in the document has.' }),
      ),
      cursor: text,
    }),
    example: { ...inMenu, resolutions: [[2340, 1080]] },
  }),
  defineAction({
    ...readDocument,
    name: 'scene_query.space',
    summary: '3D positions, bounds, what is unseen',
    details:
      'Active nodes outside any Canvas, as saved: scripts and clips do not run. An instance is one entry; give it as root to see inside. The document may be a model. Problems come first.',
    input: strictObject({
      projectId,
      document,
      root: Type.Optional(described(node, 'Report this subtree only, switched on if it is inactive.')),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      problems: Type.Array(
        Type.Object({
          kind: stringEnum([
            'no_camera',
            'nothing_in_view',
            'outside_layers',
            'behind_camera',
            'clipped',
            'collider_off_mesh',
          ]),
          asset: Type.String(),
          node: Type.String(),
          id: Type.String(),
          message: Type.String(),
          count: Type.Optional(Type.Integer({ description: 'How many have it, if more than this node.' })),
        }),
      ),
      silenced,
      nodes: Type.Array(
        Type.Object({
          path: Type.String(),
          world: numbers,
          forward: Type.Optional(described(numbers, 'Where a camera or light points.')),
          bounds: Type.Optional(
            Type.Array(numbers, {
              description: '[min, max] in the world, round the meshes at and below it.',
            }),
          ),
          boundsUnknown: Type.Optional(
            Type.Boolean({ description: 'It holds a terrain, or a mesh or model that cannot be read.' }),
          ),
          inView: Type.Optional(
            Type.Boolean({
              description:
                'A camera draws one of its meshes, or with none, has its position in view. Others may hide it.',
            }),
          ),
        }),
      ),
      cursor: text,
    }),
    example: { ...example, document: 'db://assets/scenes/Level.scene' },
  }),
  defineAction({
    ...readDocument,
    name: 'scene_query.stats',
    summary: 'triangles, draw calls, texture memory',
    details:
      "An estimate of the first frame with scripts off, through the scene's cameras. With no camera, each mesh counts once. What is in unknown adds no triangles or bytes, and at most one draw call; a figure is absent if that is all there is. The document may be a model.",
    input: strictObject({
      projectId,
      document,
      root: Type.Optional(described(node, 'Count this subtree only, switched on if it is inactive.')),
      limit: Type.Optional(
        Type.Integer({ minimum: 1, maximum: 40, description: 'Entries in each list. Default 5.' }),
      ),
    }),
    output: Type.Object({
      revision: Type.String(),
      triangles: Type.Optional(Type.Integer()),
      drawCalls: Type.Optional(Type.Integer()),
      textureBytes: Type.Optional(
        Type.Integer({ description: 'Of the images that load with it, uncompressed.' }),
      ),
      unknown: Type.Optional(Type.Array(Type.String())),
      frame: dictionary<{ triangles: number; drawCalls: number }>(
        'triangles and drawCalls for meshes, shadows, lights, skybox, particles and ui.',
      ),
      totals: Type.Object(
        {
          meshes: Type.Integer(),
          triangles: Type.Optional(Type.Integer()),
          materials: Type.Integer(),
          shadowCasters: Type.Integer(),
          textures: Type.Integer(),
        },
        { description: 'In view or not.' },
      ),
      heaviest: Type.Array(
        Type.Object({
          mesh: Type.String(),
          each: Type.Integer({ description: 'Its own triangles.' }),
          count: Type.Integer(),
          triangles: Type.Integer({ description: 'Drawn in the frame.' }),
          drawCalls: Type.Integer(),
          node: Type.String({ description: 'The first that has it.' }),
        }),
      ),
      materials: Type.Optional(
        Type.Array(
          Type.Object({
            material: Type.String(),
            drawCalls: Type.Integer(),
            instanced: Type.Optional(Type.Boolean()),
          }),
        ),
      ),
      textures: Type.Optional(
        Type.Array(Type.Object({ image: Type.String(), size: numbers, bytes: Type.Integer() })),
      ),
      batchBreaks: Type.Optional(
        Type.Array(
          Type.Object({
            cause: stringEnum(['texture', 'label', 'material', 'layer', 'mask', 'renderer', 'canvas']),
            count: Type.Integer(),
            nodes: Type.Array(Type.String(), { description: 'Each starts a new 2D batch.' }),
          }),
        ),
      ),
    }),
    example: inLevel,
  }),
  defineAction({
    ...readDocument,
    name: 'scene_query.picture',
    summary: 'PNG, with scripts off',
    details:
      'As the document starts, without an editor. The software painter draws sprites, text, tiled maps and plainly shaded meshes. With an engine at hand (see build_control run), that draws documents with 3D content, custom materials, Spine and the like; without one they are simplified or a labelled box.',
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
      outlines: Type.Optional(Type.Boolean({ description: 'Outline and name each node, in software.' })),
      colliders: Type.Optional(
        Type.Boolean({ description: 'Outline colliders in green and triggers in yellow, in software.' }),
      ),
      view: Type.Optional(
        stringEnum(
          ['top', 'front', 'side'],
          "All 3D content without perspective, in software. Default the scene's cameras.",
        ),
      ),
      painter: Type.Optional(
        stringEnum(['software', 'engine'], 'Default the engine only where it draws more.'),
      ),
    }),
    output: Type.Object({
      revision: Type.String(),
      painter: stringEnum(['software', 'engine']),
      engine: text,
      size: resolution,
      shows: Type.Array(Type.Number(), { description: 'The part of the screen, as [x, y, width, height].' }),
      notes: Type.Optional(Type.Array(Type.String(), { description: 'What the picture leaves out.' })),
    }),
    example: { ...inMenu, outlines: true },
  }),
  defineAction({
    ...readDocument,
    name: 'scene_query.overrides',
    summary: 'how instances differ from their prefabs',
    details:
      "For the instances at or below node, or all. An instance's own name, position and rotation are not overrides.",
    input: strictObject({ projectId, document, node: Type.Optional(node), cursor }),
    output: Type.Object({
      revision: Type.String(),
      revisions: dictionary<string>('Of the document and the prefabs on this page, for prefab_edit.'),
      total: Type.Integer(),
      overrides: Type.Array(
        Type.Object({
          id: Type.String(),
          kind: stringEnum(['property', 'added_node', 'added_component', 'removed_component']),
          node: Type.String({ description: "The instance's root when the override is stale or unseen." }),
          component: text,
          property: text,
          value: Type.Optional(Type.Unknown()),
          original: Type.Optional(Type.Unknown({ description: "The prefab's value." })),
          state: Type.Optional(
            stringEnum(['stale', 'unseen'], 'unseen: inside a model that is not imported.'),
          ),
        }),
      ),
      instances: dictionary<string>('The prefab of each instance on this page, by path.'),
      cursor: text,
    }),
    example: { ...inLevel, node: 'Canvas/World/EastIsland' },
  }),
  defineAction({
    ...readDocument,
    name: 'scene_query.diff',
    summary: 'against the saved file or a Git revision; no document: all',
    details:
      'Changes by node and property. Each version is expanded with the prefabs of its own revision, and a file that was moved is found by its uuid. A created node has what it holds in after. With no document: every scene and prefab whose own file changed.',
    input: strictObject({
      projectId,
      document: Type.Optional(document),
      against: Type.Optional(
        Type.String({
          description: 'A Git revision such as HEAD. Default "saved": unsaved edits in Creator.',
        }),
      ),
      to: Type.Optional(
        Type.String({ description: 'A later Git revision. Default: the project as it is now.' }),
      ),
      cursor,
    }),
    output: Type.Object({
      revision: Type.Optional(Type.String({ description: 'Of the one document, as it is now.' })),
      against: Type.String(),
      to: text,
      notCompared: Type.Optional(
        Type.Array(Type.String(), { description: 'Changed files that cannot be read.' }),
      ),
      total: Type.Integer(),
      changes: Type.Array(ChangeSchema),
      cursor: text,
    }),
    example: { ...example, document: 'db://assets/scenes/Menu.scene', against: 'HEAD' },
  }),
] as const;
