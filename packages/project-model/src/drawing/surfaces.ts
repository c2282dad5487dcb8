// The vertices of what is drawn, in the world.
import { mat3, mat4, vec3 } from 'gl-matrix';
import { listOf } from '../documents/document';
import { type Json, jsonAt } from '../json';
import type { Asset } from '../kinds/kind';
import { memoized } from '../maps';
import { normalsOf } from '../models/mesh';
import { INFLUENCES, type Surface } from '../models/model';
import { primitiveName } from '../models/primitives';
import { importModelPart } from '../project/import-model-part';
import type { Project } from '../project/project';
import { centreOfBox, pointAt, sizeOfBox } from '../space/box';
import { newMatrix } from '../space/transform';
import { nodeAt, type World } from '../space/world';
import type { SceneNode } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import { primitiveSurface } from './shapes';
import type { Solid } from './solids';

const TRIANGLE_LIST = 7;
/** By the engine's `gfx` number: how many values, and the bytes of each. Those of 4 bytes are floats. */
const FORMATS: Record<number, [count: number, bytes: number]> = {
  21: [2, 4],
  32: [3, 4],
  35: [4, 1],
  39: [4, 1],
  42: [4, 2],
  44: [4, 4],
};

/** A part of a mesh as Creator imported it. */
function decodedPart(struct: Json | undefined, part: Json, bytes: Buffer): Surface | undefined {
  const bundle = listOf(jsonAt(struct, 'vertexBundles'))[
    Number(listOf(jsonAt(part, 'vertexBundelIndices'))[0])
  ];
  const [vertices, corners] = [jsonAt(bundle, 'view'), jsonAt(part, 'indexView')].map((view) => {
    const [offset = 0, count = 0, stride = 0] = ['offset', 'count', 'stride'].map((key) =>
      Number(jsonAt(view, key)),
    );
    return stride > 0 && offset >= 0 && count >= 0 && offset + count * stride <= bytes.length
      ? { offset, count, stride }
      : undefined;
  });
  if (!vertices || !corners || corners.stride > 4 || jsonAt(part, 'primitiveMode') !== TRIANGLE_LIST)
    return undefined;
  const columns = new Map<Json | undefined, Float32Array>();
  let start = 0;
  for (const attribute of listOf(jsonAt(bundle, 'attributes'))) {
    const [count, width] = FORMATS[Number(jsonAt(attribute, 'format'))] ?? [];
    if (!count || !width || start + count * width > vertices.stride) return undefined;
    const name = jsonAt(attribute, 'name');
    const [size, unit] = [name === 'a_color' ? 4 : count, name === 'a_joints' ? 1 : 256 ** width - 1];
    const values = new Float32Array(vertices.count * size).fill(1);
    for (let vertex = 0; vertex < vertices.count; vertex++) {
      for (let place = 0; place < count; place++) {
        const at = vertices.offset + vertex * vertices.stride + start + place * width;
        values[vertex * size + place] =
          width === 4 ? bytes.readFloatLE(at) : bytes.readUIntLE(at, width) / unit;
      }
    }
    columns.set(name, values);
    start += count * width;
  }
  const [positions, normals, uvs, colors, joints, weights] = [
    'position',
    'normal',
    'texCoord',
    'color',
    'joints',
    'weights',
  ].map((name) => columns.get(`a_${name}`));
  const indices = new Uint32Array(corners.count).map((_, place) =>
    bytes.readUIntLE(corners.offset + place * corners.stride, corners.stride),
  );
  return (
    positions && {
      indices,
      positions,
      normals,
      uvs,
      colors,
      joints: joints && Uint16Array.from(joints),
      weights,
    }
  );
}

function surfacesOf({ models, files }: Project, asset: Asset): Surface[] | undefined {
  if (asset.type !== 'cc.Mesh') return [primitiveSurface('quad')];
  const struct = jsonAt(models.creatorsImport(asset), '_struct');
  const isPlain = struct && !['compressed', 'encoded', 'quantized'].some((form) => jsonAt(struct, form));
  const copy = isPlain && models.libraryFile(asset, '.bin');
  const bytes = copy ? files.bytes(copy, asset.url) : undefined;
  const parts = bytes && listOf(jsonAt(struct, 'primitives')).map((part) => decodedPart(struct, part, bytes));
  if (parts?.every((part) => part !== undefined)) return parts;
  const name = primitiveName(asset.url);
  return name ? [primitiveSurface(name)] : models.surfaces(asset.uuid);
}

/** What moves the vertices of each joint into the world. */
function jointMatrices(project: Project, world: World, { renderer: { fields } }: Solid): mat4[] {
  const asset = project.assets.byUuid(assetUuidOf(fields._skeleton) ?? '');
  const skeleton = asset && (project.models.creatorsImport(asset) ?? importModelPart(project, asset)?.data);
  const root = fields._skinningRoot as SceneNode;
  return listOf(jsonAt(skeleton, '_bindposes')).map((pose, place) => {
    const joint = nodeAt(root, String(listOf(jsonAt(skeleton, '_joints'))[place]));
    const inverse = Array.from({ length: 16 }, (_, cell) =>
      Number(jsonAt(pose, `m${String(cell).padStart(2, '0')}`)),
    );
    return joint ? mat4.multiply(newMatrix(), world.matrix(joint), inverse as mat4) : world.matrix(root);
  });
}

function placed(surface: Surface, matrix: mat4, skin: mat4[]): Surface {
  const { positions, normals = positions, joints, weights } = surface;
  const moved = {
    positions: new Float32Array(positions.length),
    normals: new Float32Array(positions.length),
  };
  const [blended, turn] = [
    mat4.copy(newMatrix(), matrix),
    mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.fromMat4(mat3.create(), matrix),
  ];
  for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
    if (joints && weights && skin.length > 0) {
      mat4.multiplyScalar(blended, blended, 0);
      for (let at = vertex * INFLUENCES; at < (vertex + 1) * INFLUENCES; at++)
        mat4.multiplyScalarAndAdd(
          blended,
          blended,
          skin[joints[at] as number] ?? matrix,
          weights[at] as number,
        );
      mat3.fromMat4(turn, blended);
    }
    const [point, normal] = [pointAt(positions, vertex), pointAt(normals, vertex)];
    moved.positions.set(vec3.transformMat4(point, point, blended), vertex * 3);
    moved.normals.set(vec3.normalize(normal, vec3.transformMat3(normal, normal, turn)), vertex * 3);
  }
  return { ...surface, ...moved };
}

/** Gives each part of a solid with its normals, in the pose that is saved. Nothing if its vertices cannot be read. */
export function surfaceReader(project: Project, world: World): (solid: Solid) => Surface[] | undefined {
  const read = memoized((asset: Asset) =>
    surfacesOf(project, asset)?.map((surface) => ({
      ...surface,
      normals: surface.normals ?? normalsOf(surface),
    })),
  );
  return (solid) => {
    const { asset, box, isSkinned } = solid;
    const matrix = mat4.copy(newMatrix(), solid.matrix);
    if (asset.type !== 'cc.Mesh')
      mat4.scale(matrix, mat4.translate(matrix, matrix, centreOfBox(box)), sizeOfBox(box));
    const skin = isSkinned ? jointMatrices(project, world, solid) : [];
    return read(asset)?.map((surface) => placed(surface, matrix, skin));
  };
}
