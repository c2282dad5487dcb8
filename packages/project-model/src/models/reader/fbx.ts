import { extractNodeTransform } from '@babylonjs/loaders/FBX/interpreter/nodeTransform.js';
import { type mat4, vec3 } from 'gl-matrix';
import type { Triple } from '../../space/box';
import { newMatrix } from '../../space/transform';
import type { FbxOptions, Model, ModelNode } from '../model';
import { requireWithinLimits, Unmatched } from './checks';
import { animationsOf, type Movable } from './fbx-animations';
import { FbxFile, type FbxObject, nameOf } from './fbx-file';
import { materialsOf } from './fbx-materials';
import { type Part, partsOfGeometry, skinOf } from './fbx-meshes';
import { axesOf, geometryMatrix, localTransform, transformIn } from './fbx-transforms';

// Creator converts an FBX file to glTF with FBX-glTF-conv. This gives the lists that the converter would.

type Shape = Pick<ModelNode, 'mesh' | 'skin'>;

class Conversion {
  readonly model: Model = {
    nodes: [],
    roots: [],
    meshes: [],
    skins: [],
    materials: [],
    animations: [],
    textures: [],
    images: [],
  };
  /** By their ids. */
  private readonly nodes = new Map<number, Movable>();
  private readonly withMesh: { node: ModelNode; object: FbxObject; matrix: mat4 }[] = [];
  private readonly usedMaterials: (Part & { material: FbxObject })[] = [];
  /** Metres in the file's unit of length. */
  private readonly unit: number;

  constructor(
    private readonly file: FbxFile,
    options: FbxOptions,
    private readonly whole: boolean,
    moving: boolean,
  ) {
    this.unit = options.convertsUnits ? file.setting('UnitScaleFactor', 1) / 100 : 1;
    const above = { parent: [1, 1, 1] as Triple, all: [1, 1, 1] as Triple };
    const axes = axesOf(file);
    this.model.roots = file.under(0, 'Model').map((root) => this.addNode(root, axes, above, 1));
    for (const { node, object, matrix } of this.withMesh) Object.assign(node, this.shapeOf(object, matrix));
    this.model.animations = animationsOf(file, this.nodes, options, moving);
    const materials = this.usedMaterials.map(({ material }) => material);
    Object.assign(this.model, materialsOf(file, materials));
  }

  private addNode(
    object: FbxObject,
    axes: mat4,
    above: { parent: Triple; all: Triple },
    depth: number,
  ): number {
    const { file, model, unit } = this;
    if (this.nodes.has(object.id)) throw new Unmatched('a node has two parents');
    requireWithinLimits(model.nodes.length, depth);
    const data = extractNodeTransform(object.node, file.nodeDefaults);
    const node: ModelNode = {
      name: nameOf(object),
      ...localTransform(data, axes, unit, above),
      children: [],
    };
    const place = model.nodes.push(node) - 1;
    this.nodes.set(object.id, { place, data, convert: (moved) => transformIn(moved, axes, unit) });
    const geometries = file.under(object.id, 'Geometry').map((each) => each.node.properties[2]?.value);
    if (geometries.length > 1 || geometries.some((type) => /Surface|Patch|^Nurbs?$/.test(String(type))))
      throw new Unmatched('a node has several meshes, or a curved surface');
    if (geometries[0] === 'Mesh') this.withMesh.push({ node, object, matrix: geometryMatrix(data, unit) });
    const scales = { parent: data.scale, all: vec3.multiply([0, 0, 0], above.all, data.scale) as Triple };
    node.children = file
      .under(object.id, 'Model')
      .filter(({ propertyName }) => propertyName === undefined)
      .map((child) => this.addNode(child, newMatrix(), scales, depth + 1));
    return place;
  }

  /** Each node gets a mesh of its own, even where the file shares one. */
  private shapeOf(object: FbxObject, matrix: mat4): Shape {
    const { file, model, unit } = this;
    const geometry = file.under(object.id, 'Geometry')[0] as FbxObject;
    const materials = file.under(object.id, 'Material');
    const skin = skinOf(file, geometry, unit, (id) => this.nodes.has(id));
    const { box, parts } = partsOfGeometry(geometry, matrix, skin, this.whole);
    const mesh = {
      name: nameOf(geometry) ?? nameOf(object),
      box,
      triangles: parts.reduce((sum, { surface }) => sum + surface.indices.length / 3, 0),
      materials: parts.map((part) => this.materialOf(materials[part.slot ?? -1], part)),
      surfaces: parts.map(({ surface }) => surface),
    };
    const joints = skin.joints.map((id) => this.nodes.get(id)?.place as number);
    const shape: Shape = { mesh: model.meshes.push(mesh) - 1 };
    if (joints.length > 0) shape.skin = model.skins.push({ joints, poses: skin.poses }) - 1;
    return shape;
  }

  private materialOf(material: FbxObject | undefined, part: Part): number | undefined {
    if (!material) return undefined;
    const known = this.usedMaterials.findIndex(
      ({ material: { id }, hasVertexAlpha, uvSets }) =>
        id === material.id &&
        hasVertexAlpha === part.hasVertexAlpha &&
        part.uvSets.every((name, place) => name === '' || [-1, place].includes(uvSets.indexOf(name))),
    );
    return known >= 0 ? known : this.usedMaterials.push({ ...part, material }) - 1;
  }
}

export function readFbx(content: Uint8Array, options: FbxOptions, whole: boolean, moving: boolean): Model {
  return new Conversion(new FbxFile(content), options, whole, moving).model;
}
