import { extractGeometry, type FBXGeometryData } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import { findChildByName } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { mat3, type mat4, vec3 } from 'gl-matrix';
import { append } from '../../maps';
import { type Box, growBox, pointAt, type Triple, transformed } from '../../space/box';
import { newMatrix } from '../../space/transform';
import { INFLUENCES, type Surface } from '../model';
import { Unmatched } from './checks';
import { arrayOf, type FbxFile, type FbxObject } from './fbx-file';
import { inUnits } from './fbx-transforms';

/** The triangles that have one material. */
export interface Part {
  /** Its place among the node's materials. */
  slot?: number;
  /** The converter makes a material again for a mesh that differs in these. */
  hasVertexAlpha: boolean;
  uvSets: string[];
  surface: Surface;
}

export interface FbxSkin {
  /** The ids of its nodes. */
  joints: number[];
  poses: number[][];
  /** By vertex of the file. */
  influences: Map<number, { joint: number; weight: number }[]>;
}

/** `isNode` says whether an id is that of a node in the scene. */
export function skinOf(
  file: FbxFile,
  geometry: FbxObject,
  unit: number,
  isNode: (id: number) => boolean,
): FbxSkin {
  const skin: FbxSkin = { joints: [], poses: [], influences: new Map() };
  const deformers = file.under(geometry.id, 'Deformer', 'Skin');
  for (const { id, node } of deformers.flatMap((each) => file.under(each.id, 'Deformer', 'Cluster'))) {
    const linked = file.under(id, 'Model')[0]?.id;
    if (linked === undefined || !isNode(linked)) continue;
    if (!skin.joints.includes(linked)) {
      // A file stores the inverse bind matrix itself as the cluster's `Transform`.
      const pose = arrayOf(node, 'Transform');
      skin.joints.push(linked);
      skin.poses.push(Array.from(pose.length > 0 ? inUnits(pose, unit) : newMatrix()));
    }
    const [joint, weights] = [skin.joints.indexOf(linked), arrayOf(node, 'Weights')];
    for (const [place, vertex] of arrayOf(node, 'Indexes').entries())
      if (weights[place]) append(skin.influences, vertex, { joint, weight: weights[place] });
  }
  return skin;
}

/** The strongest few of each vertex are kept. A vertex with none follows the first joint. */
function weightsOf({ influences }: FbxSkin, sources: Uint32Array): Pick<Surface, 'joints' | 'weights'> {
  const [joints, weights] = [
    new Uint16Array(sources.length * INFLUENCES),
    new Float32Array(sources.length * INFLUENCES),
  ];
  for (const [vertex, source] of sources.entries()) {
    const all = influences.get(source) ?? [{ joint: 0, weight: 1 }];
    const kept = all.toSorted((a, b) => b.weight - a.weight).slice(0, INFLUENCES);
    const sum = kept.reduce((total, { weight }) => total + weight, 0);
    for (const [place, { joint, weight }] of kept.entries()) {
      joints[vertex * INFLUENCES + place] = joint;
      weights[vertex * INFLUENCES + place] = weight / sum;
    }
  }
  return { joints, weights };
}

function mapPoints(values: Float64Array, change: (point: Triple) => ArrayLike<number>): Float32Array {
  const result = new Float32Array(values.length);
  for (let index = 0; index * 3 < values.length; index++)
    result.set(change(pointAt(values, index)), index * 3);
  return result;
}

function verticesOf(data: FBXGeometryData, matrix: mat4, skin: FbxSkin): Omit<Surface, 'indices'> {
  const { positions, normals, uvs, colors, controlPointIndices } = data;
  const turn = mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create();
  return {
    positions: mapPoints(positions, (point) => transformed(point, matrix)),
    normals: normals
      ? mapPoints(normals, (normal) => vec3.normalize(normal, vec3.transformMat3(normal, normal, turn)))
      : undefined,
    uvs: uvs ? Float32Array.from(uvs, (value, place) => (place % 2 ? 1 - value : value)) : undefined,
    colors: colors ?? undefined,
    ...(skin.joints.length > 0 && controlPointIndices && weightsOf(skin, controlPointIndices)),
  };
}

/** `matrix` leads from the file's vertices to their node. Normals and UVs take most of the time, so only `whole` has them. */
export function partsOfGeometry(
  { id, node }: FbxObject,
  matrix: mat4,
  skin: FbxSkin,
  whole: boolean,
): { box: Box; parts: Part[] } {
  const unused = whole ? /^LayerElement(Tangent|Binormal)$/ : /^LayerElement(Tangent|Binormal|Normal|UV)$/;
  const data = extractGeometry(
    { ...node, children: node.children.filter(({ name }) => !unused.test(name)) },
    id,
  );
  const vertices = verticesOf(data, matrix, skin);
  const bySlot = new Map<number, number[]>();
  let box: Box | undefined;
  for (const [corner, vertex] of data.indices.entries()) {
    append(bySlot, data.materialIndices?.[Math.floor(corner / 3)] ?? 0, vertex);
    box = growBox(box, pointAt(vertices.positions, vertex));
  }
  if (!box) throw new Unmatched('a mesh has no faces');
  const uvSets = node.children
    .filter(({ name }) => name === 'LayerElementUV')
    .map((layer) => String(findChildByName(layer, 'Name')?.properties[0]?.value ?? ''));
  const parts = [...bySlot]
    .sort(([a], [b]) => a - b)
    .map(([slot, indices]) => ({
      slot: findChildByName(node, 'LayerElementMaterial') && slot,
      hasVertexAlpha: data.colors !== null && indices.some((vertex) => data.colors?.[vertex * 4 + 3] !== 1),
      uvSets,
      surface: { ...vertices, indices: Uint32Array.from(indices) },
    }));
  return { box, parts };
}
