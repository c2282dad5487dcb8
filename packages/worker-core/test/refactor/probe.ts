/**
 * Runs in the game. A digest covers only what is watched, and a watch would name the classes and fields that change.
 * So this hashes the whole scene on each frame, with values in their declared order and without names, into the
 * position of the node `Probe`: x is the hash, and y how many values it covers.
 */
export const PROBE = `
import { Asset, Component, Director, director, js, Node, ValueType } from 'cc';
let probe;
director.on(Director.EVENT_BEFORE_SCENE_LAUNCH, (scene) => scene.addChild((probe = new Node('Probe'))));
const ENGINE_VALUES = ['enabled', 'string', 'spriteFrame', 'color', 'opacity', 'contentSize', 'mesh', 'sharedMaterials'];
function valuesOf(value, depth) {
  if (value instanceof Asset) return [value.uuid];
  if (value instanceof Node) return [value.isValid && value.getSiblingIndex()];
  if (value instanceof Component) return [js.getClassId(value)];
  if (value instanceof ValueType) return [String(value)];
  if (typeof value !== 'object' || value === null) return [typeof value === 'function' || value];
  const parts = Array.isArray(value) ? value : (value.constructor?.__values__ ?? []).map((key) => value[key]);
  return depth > 3 ? [] : parts.flatMap((part) => valuesOf(part, depth + 1));
}
director.on(Director.EVENT_AFTER_UPDATE, () => {
  const values = [];
  director.getScene()?.walk((node) => {
    if (node === probe) return;
    values.push(node.active, node.children.length, ...[node.position, node.rotation, node.scale].map(String));
    for (const each of node.components) {
      const isOwn = !/^(cc|sp)\\./.test(js.getClassName(each));
      const keys = isOwn ? each.constructor.__values__.filter((key) => !(Component.__values__.includes(key))) : ENGINE_VALUES;
      values.push(js.getClassId(each), ...keys.flatMap((key) => valuesOf(each[key], 0)));
    }
  });
  const text = values.join();
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  probe?.isValid && probe.setPosition(hash, values.length, 0);
});
`;
