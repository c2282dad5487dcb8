import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from '@cocos-mcp/project-model';
import { importedMeta, metaText } from '@cocos-mcp/project-model/assets';
import { Document, NodeIO } from '@gltf-transform/core';
import { copyFixture } from './projects';

// Small models of our own. Sizes are in metres in glTF, and in centimetres in FBX.

/** A box from `min` to `max`, as two triangles that span it. */
function addMesh(document, name, min, max, joint?: number) {
  const buffer = document.getRoot().listBuffers()[0];
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const corners = [min, [max[0], min[1], min[2]], max, min, max, [min[0], max[1], max[2]]];
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(corners.flat())));
  if (joint !== undefined) {
    primitive.setAttribute(
      'JOINTS_0',
      accessor('VEC4', new Uint8Array(corners.flatMap(() => [joint, 0, 0, 0]))),
    );
    primitive.setAttribute(
      'WEIGHTS_0',
      accessor('VEC4', new Float32Array(corners.flatMap(() => [1, 0, 0, 0]))),
    );
  }
  primitive.setMaterial(document.getRoot().listMaterials()[0]);
  return { mesh: document.createMesh(name).addPrimitive(primitive), accessor };
}

/** A skinned body 2 m tall, with the bones Hips and Hand, a shield on the hand, and the clip Wave. */
export function knightDocument() {
  const document = new Document();
  document.createBuffer();
  document.createMaterial('Steel');
  const { mesh, accessor } = addMesh(document, 'Body', [-0.5, 0, -0.25], [0.5, 2, 0.25], 0);
  const shield = document
    .createNode('Shield')
    .setMesh(addMesh(document, 'Shield', [0, 0, 0], [0.1, 0.4, 0.4]).mesh);
  const hand = document.createNode('Hand').setTranslation([0.5, 0.25, 0]).addChild(shield);
  const hips = document.createNode('Hips').setTranslation([0, 1, 0]).addChild(hand);
  const inverse = ([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1];
  const poses = accessor('MAT4', new Float32Array([...inverse([0, 1, 0]), ...inverse([0.5, 1.25, 0])]));
  const skin = document.createSkin('Rig').addJoint(hips).addJoint(hand).setInverseBindMatrices(poses);
  const sampler = document
    .createAnimationSampler()
    .setInput(accessor('SCALAR', new Float32Array([0, 1.5])))
    .setOutput(accessor('VEC3', new Float32Array([0.5, 0.25, 0, 0.5, 1, 0])));
  const channel = document
    .createAnimationChannel()
    .setTargetNode(hand)
    .setTargetPath('translation')
    .setSampler(sampler);
  document.createAnimation('Wave').addSampler(sampler).addChannel(channel);
  document.createScene().addChild(document.createNode('Body').setMesh(mesh).setSkin(skin)).addChild(hips);
  return document;
}

export async function knightGlb(document = knightDocument()) {
  return Buffer.from(await new NodeIO().writeBinary(document));
}

/** With its buffer in the file `knight data.bin`. */
export async function knightGltf() {
  const document = knightDocument();
  document.getRoot().listBuffers()[0].setURI('knight%20data.bin');
  const { json, resources } = await new NodeIO().writeJSON(document);
  return { text: JSON.stringify(json, null, 2), data: Buffer.from(Object.values(resources)[0]) };
}

const properties = (values) =>
  `Properties70:  {\n${Object.entries(values)
    .map(([name, value]) => `P: "${name}", "double", "", "A",${value}`)
    .join('\n')}\n}`;
const array = (name, values) => `${name}: *${values.length} {\na: ${values}\n}`;

/** Z is up. A crate 1 m wide and 2 m tall in two materials, and a lid on top that a take of 1 s turns. */
export function crateFbx({ settings = {}, crate = {}, lid = {} } = {}) {
  const axes = { UpAxis: 2, UpAxisSign: 1, FrontAxis: 1, FrontAxisSign: -1, CoordAxis: 0, CoordAxisSign: 1 };
  return `; FBX 7.4.0 project file
FBXHeaderExtension:  {
FBXVersion: 7400
}
GlobalSettings:  {
${properties({ ...axes, UnitScaleFactor: 1, TimeMode: 6, ...settings })}
}
Objects:  {
Geometry: 10, "Geometry::", "Mesh" {
${array('Vertices', [-50, -50, 0, 50, -50, 0, 50, 50, 0, -50, 50, 0, 0, 0, 200, 900, 900, 900])}
${array('PolygonVertexIndex', [0, 1, 2, -4, 0, 1, -5])}
LayerElementMaterial: 0 {
MappingInformationType: "ByPolygon"
ReferenceInformationType: "IndexToDirect"
${array('Materials', [1, 0])}
}
}
Model: 1, "Model::Crate", "Mesh" {
${properties(crate)}
}
Model: 2, "Model::盖子", "Null" {
${properties({ 'Lcl Translation': [0, 0, 200], ...lid })}
}
Material: 20, "Material::Wood", "" {
}
Material: 21, "Material::Iron", "" {
}
AnimationStack: 30, "AnimStack::Open", "" {
${properties({ LocalStop: 46186158000 })}
}
AnimationLayer: 31, "AnimLayer::Base", "" {
}
AnimationCurveNode: 32, "AnimCurveNode::R", "" {
}
AnimationCurve: 33, "AnimCurve::", "" {
${array('KeyTime', [0, 46186158000])}
${array('KeyValueFloat', [0, 90])}
}
}
Connections:  {
C: "OO",1,0
C: "OO",2,1
C: "OO",10,1
C: "OO",20,1
C: "OO",21,1
C: "OO",31,30
C: "OO",32,31
C: "OP",32,2, "Lcl Rotation"
C: "OP",33,32, "d|X"
}
`;
}

/** Makes copies of the sample game that hold the knight. The simulator has no importer, so `library/` has our prefab. */
export async function projectWithModels() {
  const content = await knightGlb();
  const meta = importedMeta('db://assets/Knight.glb', content);
  for (const each of [meta, ...Object.values(meta.subMetas)]) each.imported = true;
  return () => {
    const root = copyFixture();
    writeFileSync(join(root, 'assets/Knight.glb'), content);
    writeFileSync(join(root, 'assets/Knight.glb.meta'), metaText(meta));
    const { assets, models } = new Project(root);
    const prefab = assets.byUrl('db://assets/Knight.glb/Knight.prefab');
    const folder = join(root, 'library', meta.uuid.slice(0, 2));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${prefab.uuid}.json`), models.prefab(prefab).text);
    return root;
  };
}
