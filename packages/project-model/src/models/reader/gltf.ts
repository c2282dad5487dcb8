import { unescape as percentDecoded } from 'node:querystring';
import {
  Accessor,
  ColorUtils,
  type Document,
  type GLTF,
  type JSONDocument,
  Logger,
  PlatformIO,
  type Primitive,
} from '@gltf-transform/core';
import { type mat4, quat } from 'gl-matrix';
import { boxAround, type Quaternion, type Triple } from '../../space/box';
import { newMatrix, type Transform, transformOf } from '../../space/transform';
import {
  INFLUENCES,
  type Model,
  type ModelMaterial,
  type ModelMesh,
  type ModelTexture,
  type Surface,
} from '../model';
import { MAX_UNPACKED_BYTES, Unmatched } from './checks';
import { tracksOf } from './gltf-tracks';

const FILE = 'the model';
const TRIANGLES = 4;

/** Reads only what it is given. An image, or a buffer that is not given, is empty. */
class GivenFiles extends PlatformIO {
  constructor(private readonly files: Map<string, Uint8Array>) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT));
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    return this.files.get(uri) ?? new Uint8Array();
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

function nameOf({ name }: { name?: unknown }): string | undefined {
  return typeof name === 'string' ? name : undefined;
}

function transformOfNode({ matrix, translation, rotation, scale }: GLTF.INode): Transform {
  if (matrix) return transformOf(matrix as mat4);
  return {
    position: (translation ?? [0, 0, 0]) as Triple,
    rotation: quat.normalize([0, 0, 0, 1], (rotation ?? [0, 0, 0, 1]) as Quaternion) as Quaternion,
    scale: (scale ?? [1, 1, 1]) as Triple,
  };
}

/** Creator takes the bounds that the file states, and does not measure the vertices. */
function meshOf(mesh: GLTF.IMesh, accessors: GLTF.IAccessor[]): ModelMesh {
  const corners: Triple[] = [];
  let triangles = 0;
  for (const { attributes, indices, mode = TRIANGLES } of mesh.primitives) {
    const positions = accessors[attributes.POSITION ?? -1];
    if (!positions) throw new Error('a mesh has no positions');
    if (!positions.min || !positions.max) throw new Unmatched('a mesh does not state its bounds');
    corners.push(positions.min.map(Math.fround) as Triple, positions.max.map(Math.fround) as Triple);
    const { count } = accessors[indices ?? -1] ?? positions;
    if (mode >= TRIANGLES) triangles += mode === TRIANGLES ? count / 3 : count - 2;
  }
  const box = boxAround(corners);
  if (!box) throw new Error('a mesh is empty');
  const hasJoints = mesh.primitives.some(({ attributes }) => 'JOINTS_0' in attributes);
  return {
    name: nameOf(mesh),
    box,
    triangles,
    hasJoints,
    materials: mesh.primitives.map(({ material }) => material),
  };
}

/** As numbers from 0 to 1 where the file stores them so, and with ones after any that it lacks. */
function valuesOf(accessor: Accessor | null, size: number): Float32Array | undefined {
  if (!accessor) return undefined;
  const values = new Float32Array(accessor.getCount() * size).fill(1);
  for (let index = 0; index < accessor.getCount(); index++)
    values.set(accessor.getElement(index, []), index * size);
  return values;
}

function surfaceOf(primitive: Primitive): Surface {
  const read = (name: string, size: number): Float32Array | undefined =>
    valuesOf(primitive.getAttribute(name), size);
  const [positions = new Float32Array(), joints] = [read('POSITION', 3), read('JOINTS_0', INFLUENCES)];
  const listed = primitive.getIndices()?.getArray() as ArrayLike<number> | undefined;
  return {
    indices: listed
      ? Uint32Array.from(listed)
      : Uint32Array.from({ length: positions.length / 3 }, (_, place) => place),
    positions,
    normals: read('NORMAL', 3),
    uvs: read('TEXCOORD_0', 2),
    colors: read('COLOR_0', 4),
    joints: joints && Uint16Array.from(joints),
    weights: read('WEIGHTS_0', INFLUENCES),
  };
}

function surfacesOf(document: Document | undefined, index: number): Surface[] | undefined {
  const primitives = document?.getRoot().listMeshes()[index]?.listPrimitives();
  return primitives?.every((each) => each.getMode() === TRIANGLES) ? primitives.map(surfaceOf) : undefined;
}

function posesOf(document: Document | undefined, index: number): number[][] | undefined {
  const skin = document?.getRoot().listSkins()[index];
  return skin
    ?.listJoints()
    .map((_, joint) => skin.getInverseBindMatrices()?.getElement(joint, []) ?? Array.from(newMatrix()));
}

function materialOf(material: GLTF.IMaterial): ModelMaterial {
  const { baseColorFactor = [1, 1, 1, 1], baseColorTexture } = material.pbrMetallicRoughness ?? {};
  return {
    name: nameOf(material),
    color: ColorUtils.convertLinearToSRGB(baseColorFactor, [...baseColorFactor]),
    texture: baseColorTexture?.index,
    isUnlit: material.extensions?.KHR_materials_unlit !== undefined,
    isBlended: material.alphaMode === 'BLEND',
    isDoubleSided: material.doubleSided,
  };
}

function textureOf(
  texture: GLTF.ITexture,
  { json, resources }: JSONDocument,
  document: Document | undefined,
): ModelTexture {
  const { source = -1 } = texture;
  const uri = json.images?.[source]?.uri;
  const content = document?.getRoot().listTextures()[source]?.getImage();
  return {
    name: nameOf(texture),
    image: source,
    path: uri === undefined || resources[uri]?.length ? undefined : percentDecoded(uri),
    // A copy, or the whole file would be sent along.
    content: content?.length ? new Uint8Array(content) : undefined,
  };
}

/** The vertices are decoded only if all of them are there and uncompressed. */
async function decoded(io: GivenFiles, file: JSONDocument): Promise<Document | undefined> {
  const { accessors = [], buffers = [], extensionsUsed = [] } = file.json;
  const isWhole = buffers.every(({ uri }) => uri === undefined || file.resources[uri]?.length);
  if (!isWhole || extensionsUsed.some((name) => /draco|meshopt/.test(name))) return undefined;
  const bytes = accessors.reduce(
    (sum, { count, type, componentType }) =>
      sum + Math.abs(count) * Accessor.getElementSize(type) * Accessor.getComponentSize(componentType),
    0,
  );
  if (bytes > MAX_UNPACKED_BYTES) throw new Unmatched('it unpacks to more than 256 MiB');
  return io.readJSON({ ...file, json: { ...file.json, extensionsRequired: [] } });
}

export async function readGltf(
  content: Uint8Array,
  buffers: Record<string, Uint8Array>,
  whole: boolean,
  moving: boolean,
): Promise<Model> {
  const io = new GivenFiles(new Map([...Object.entries(buffers), [FILE, content]]));
  const file = await io.readAsJSON(FILE);
  const { asset, scenes = [], accessors = [], nodes = [], ...json } = file.json;
  if (asset?.version !== '2.0') throw new Error('it is not glTF 2.0');
  if (scenes.length !== 1) throw new Unmatched(`it has ${scenes.length} scenes`);
  const document = whole || moving || json.skins?.length ? await decoded(io, file) : undefined;
  return {
    nodes: nodes.map((node) => ({
      name: nameOf(node),
      ...transformOfNode(node),
      children: node.children ?? [],
      mesh: node.mesh,
      skin: node.skin,
    })),
    roots: scenes[0]?.nodes ?? [],
    meshes:
      json.meshes?.map((mesh, index) => ({
        ...meshOf(mesh, accessors),
        surfaces: surfacesOf(document, index),
      })) ?? [],
    skins:
      json.skins?.map((skin, index) => ({
        name: nameOf(skin),
        joints: skin.joints,
        poses: posesOf(document, index),
      })) ?? [],
    materials: json.materials?.map(materialOf) ?? [],
    animations: (json.animations ?? []).map((animation, index) => {
      const channels = animation.channels.filter(({ target }) => target.node !== undefined);
      const ends = channels.map(
        ({ sampler }) => accessors[animation.samplers[sampler]?.input ?? -1]?.max?.[0],
      );
      return {
        name: nameOf(animation),
        duration: Math.fround(ends.reduce((last: number, end) => Math.max(last, end ?? 0), 0)),
        targets: channels.map(({ target }) => target.node as number),
        tracks: moving && document ? tracksOf(document, index) : undefined,
      };
    }),
    textures: json.textures?.map((texture) => textureOf(texture, file, document)) ?? [],
    images:
      json.images?.map((image) => ({
        name: nameOf(image),
        embedded: image.uri === undefined || Boolean(file.resources[image.uri]?.length),
      })) ?? [],
  };
}
