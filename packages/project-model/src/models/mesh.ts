import { vec3 } from 'gl-matrix';
import type { JsonObject } from '../json';
import { pointAt } from '../space/box';
import type { ModelMesh, Surface } from './model';
import { vector } from './prefab';

// The engine's `gfx` numbers.
const TRIANGLE_LIST = 7;
const FORMATS = { RG32F: 21, RGB32F: 32, RGBA16UI: 42, RGBA32F: 44 };

type Column = [name: string, format: number, size: number, values: Float32Array | Uint16Array | undefined];

/** Each vertex faces the way of the triangles round it. */
export function normalsOf({ positions, indices }: Surface): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let first = 0; first + 2 < indices.length; first += 3) {
    const corners = indices.subarray(first, first + 3);
    const [a, b, c] = Array.from(corners, (vertex) => pointAt(positions, vertex)) as [vec3, vec3, vec3];
    const face = vec3.cross([0, 0, 0], vec3.subtract(b, b, a), vec3.subtract(c, c, a));
    for (const vertex of corners)
      normals.set(vec3.add([0, 0, 0], pointAt(normals, vertex), face), vertex * 3);
  }
  for (let vertex = 0; vertex * 3 < normals.length; vertex++)
    normals.set(vec3.normalize([0, 0, 0], pointAt(normals, vertex)), vertex * 3);
  return normals;
}

/** With only the vertices that its triangles use, one after another. */
function interleaved(surface: Surface): {
  attributes: JsonObject[];
  stride: number;
  vertices: Buffer;
  indices: Buffer;
} {
  const all: Column[] = [
    ['a_position', FORMATS.RGB32F, 3, surface.positions],
    ['a_normal', FORMATS.RGB32F, 3, surface.normals ?? normalsOf(surface)],
    ['a_texCoord', FORMATS.RG32F, 2, surface.uvs ?? new Float32Array((surface.positions.length / 3) * 2)],
    ['a_color', FORMATS.RGBA32F, 4, surface.colors],
    ['a_joints', FORMATS.RGBA16UI, 4, surface.joints],
    ['a_weights', FORMATS.RGBA32F, 4, surface.weights],
  ];
  const columns = all.flatMap(([name, format, size, values]) => {
    if (!values) return [];
    const bytes = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
    return { name, format, bytes, width: size * values.BYTES_PER_ELEMENT };
  });
  const places = new Map([...new Set(surface.indices)].map((vertex, place) => [vertex, place]));
  const stride = columns.reduce((sum, { width }) => sum + width, 0);
  const vertices = Buffer.alloc(places.size * stride);
  let offset = 0;
  for (const vertex of places.keys()) {
    for (const { bytes, width } of columns) {
      vertices.set(bytes.subarray(vertex * width, (vertex + 1) * width), offset);
      offset += width;
    }
  }
  return {
    attributes: columns.map(({ name, format }) => ({ name, format, isNormalized: false })),
    stride,
    vertices,
    indices: Buffer.from(surface.indices.map((vertex) => places.get(vertex) as number).buffer),
  };
}

/** A `cc.Mesh` and its `.bin`, without tangents, second UVs and morph targets. `joints` is the size of its skin. */
export function engineMesh(
  { box }: Pick<ModelMesh, 'box'>,
  surfaces: Surface[],
  joints: number,
): { data: JsonObject; native: Buffer } {
  const chunks: Buffer[] = [];
  let end = 0;
  const viewOf = (chunk: Buffer, stride: number): JsonObject => {
    chunks.push(chunk);
    end += chunk.length;
    return { offset: end - chunk.length, length: chunk.length, count: chunk.length / stride, stride };
  };
  const parts = surfaces.map(interleaved);
  const _struct = {
    vertexBundles: parts.map(({ attributes, vertices, stride }) => ({
      view: viewOf(vertices, stride),
      attributes,
    })),
    primitives: parts.map(({ indices }, place) => ({
      primitiveMode: TRIANGLE_LIST,
      jointMapIndex: joints > 0 ? 0 : undefined,
      vertexBundelIndices: [place],
      indexView: viewOf(indices, Uint32Array.BYTES_PER_ELEMENT),
    })),
    minPosition: vector(box[0]),
    maxPosition: vector(box[1]),
    jointMaps: joints > 0 ? [Array.from({ length: joints }, (_, joint) => joint)] : undefined,
  };
  return {
    data: { __type__: 'cc.Mesh', _native: '.bin', _struct, _allowDataAccess: true },
    native: Buffer.concat(chunks),
  };
}
