import type { Box } from '../space/box';
import type { Transform } from '../space/transform';

// A model as Creator's importer sees it: glTF's lists, which an FBX file is first converted to. Numbers are
// places in those lists.

export interface ModelNode extends Transform {
  name?: string;
  children: number[];
  mesh?: number;
  skin?: number;
  /** For each joint of its skin: the vertices that it moves, in the joint's own space. */
  jointBoxes?: (Box | undefined)[];
}

/** The joints that can move one vertex. */
export const INFLUENCES = 4;

/** The triangles of a mesh that have one material, in the layout of glTF. */
export interface Surface {
  indices: Uint32Array;
  positions: Float32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  /** Four for each vertex, as the two below. */
  colors?: Float32Array;
  joints?: Uint16Array;
  weights?: Float32Array;
}

export interface ModelMesh {
  name?: string;
  box: Box;
  triangles: number;
  /** Its vertices name joints, although no skin may go with it. */
  hasJoints?: boolean;
  /** One for each primitive. */
  materials: (number | undefined)[];
  /** One for each primitive, if they were asked for and can be decoded. */
  surfaces?: Surface[];
}

export interface ModelMaterial {
  name?: string;
  /** In sRGB, from 0 to 1, with alpha. */
  color: number[];
  texture?: number;
  isUnlit?: boolean;
  isBlended?: boolean;
  isDoubleSided?: boolean;
}

export interface ModelTexture {
  name?: string;
  image?: number;
  /** Of its image, from the model's folder. */
  path?: string;
  /** Of an image that the model holds, if the vertices were asked for. */
  content?: Uint8Array;
}

/** One property of a node over time, with straight lines between its keys. */
export interface Track {
  node: number;
  property: keyof Transform;
  times: Float32Array;
  values: Float32Array;
}

export interface Model {
  nodes: ModelNode[];
  roots: number[];
  meshes: ModelMesh[];
  /** `poses` are the inverse bind matrices, where the vertices were decoded. */
  skins: { name?: string; joints: number[]; poses?: number[][] }[];
  materials: ModelMaterial[];
  /** With `tracks` if they were asked for and can be decoded. */
  animations: { name?: string; duration: number; targets: number[]; tracks?: Track[] }[];
  textures: ModelTexture[];
  /** `embedded`: it is certain to become a sub-asset. Any other is first looked for on the importing machine. */
  images: { name?: string; embedded: boolean }[];
}

/** The settings of the FBX converter that change what we read. */
export interface FbxOptions {
  convertsUnits: boolean;
  prefersLocalTimeSpan: boolean;
  /** 0 for the file's own. */
  frameRate: number;
}

export interface ModelRequest {
  content: Uint8Array;
  /** Set for an FBX file. */
  fbx?: FbxOptions;
  /** A glTF's buffers, by their `uri`. Without them there are no `jointBoxes`. */
  buffers?: Record<string, Uint8Array>;
  /** With the meshes' `surfaces` and the textures' `content`. */
  whole?: boolean;
  /** With the animations' `tracks`. */
  moving?: boolean;
}

/** `damaged`: Creator could not import it either. `unmatched`: we cannot tell what Creator makes of it. */
export type ModelReply = { model: Model } | { damaged: string } | { unmatched: string };
