import { extractGeometry, type FBXGeometryData } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import { findChildByName } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { mat4 } from 'gl-matrix';
import { type Box, growBox, type Triple, transformed } from '../../space/box';
import { newMatrix } from '../../space/transform';
import { Unmatched } from './checks';
import { arrayOf, type FbxFile, type FbxObject } from './fbx-file';
import { inUnits } from './fbx-transforms';

/** Expanding these for each corner takes most of the time, and changes nothing that we report. */
const UNUSED_LAYERS = /^LayerElement(Normal|Tangent|Binormal|UV)$/;

/** The triangles that have one material. */
export interface Part {
  /** Its place among the node's materials. */
  slot?: number;
  /** The converter makes a material again for a mesh that differs in these. */
  hasVertexAlpha: boolean;
  uvSets: string[];
}

function pointAt(positions: ArrayLike<number>, index: number, matrix: mat4): Triple {
  const [x = Number.NaN, y = Number.NaN, z = Number.NaN] = [0, 1, 2].map(
    (axis) => positions[index * 3 + axis],
  );
  return transformed([x, y, z], matrix);
}

function partsOf({ node }: FbxObject, { indices, colors, materialIndices }: FBXGeometryData): Part[] {
  const uvSets = node.children
    .filter(({ name }) => name === 'LayerElementUV')
    .map((layer) => String(findChildByName(layer, 'Name')?.properties[0]?.value ?? ''));
  const alphas = new Map<number, boolean>();
  for (const [corner, vertex] of indices.entries()) {
    const slot = materialIndices?.[Math.floor(corner / 3)] ?? 0;
    if (!alphas.get(slot)) alphas.set(slot, colors !== null && colors[vertex * 4 + 3] !== 1);
  }
  const hasMaterials = findChildByName(node, 'LayerElementMaterial') !== undefined;
  return [...alphas]
    .sort(([a], [b]) => a - b)
    .map(([slot, hasVertexAlpha]) => ({ slot: hasMaterials ? slot : undefined, hasVertexAlpha, uvSets }));
}

export function measureGeometry(
  geometry: FbxObject,
  matrix: mat4,
): { box: Box; triangles: number; parts: Part[] } {
  const children = geometry.node.children.filter(({ name }) => !UNUSED_LAYERS.test(name));
  const data = extractGeometry({ ...geometry.node, children }, geometry.id);
  let box: Box | undefined;
  for (const vertex of data.indices) box = growBox(box, pointAt(data.positions, vertex, matrix));
  if (!box) throw new Unmatched('a mesh has no faces');
  return { box, triangles: data.indices.length / 3, parts: partsOf(geometry, data) };
}

/** By the id of each joint, in the skin's order: the vertices that it moves, in its own space. */
export function jointsOf(
  file: FbxFile,
  geometry: FbxObject,
  matrix: mat4,
  unit: number,
): Map<number, Box | undefined> {
  const joints = new Map<number, Box | undefined>();
  const positions = arrayOf(geometry.node, 'Vertices');
  const skins = file.under(geometry.id, 'Deformer', 'Skin');
  for (const { id, node } of skins.flatMap((skin) => file.under(skin.id, 'Deformer', 'Cluster'))) {
    const joint = file.under(id, 'Model')[0]?.id;
    if (joint === undefined) continue;
    const [indices, weights, pose] = [
      arrayOf(node, 'Indexes'),
      arrayOf(node, 'Weights'),
      arrayOf(node, 'Transform'),
    ];
    // A file stores the inverse bind matrix itself as the cluster's `Transform`.
    const toJoint = mat4.multiply(newMatrix(), pose.length ? inUnits(pose, unit) : newMatrix(), matrix);
    let box = joints.get(joint);
    for (const [place, vertex] of indices.entries())
      if (weights[place]) box = growBox(box, pointAt(positions, vertex, toJoint));
    joints.set(joint, box);
  }
  return joints;
}
