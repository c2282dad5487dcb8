import type { Model } from '../model';

const MAX_NODES = 50_000;
const MAX_DEPTH = 500;
/** A small file can ask for any amount, and arrays do not count towards the heap's limit. */
export const MAX_UNPACKED_BYTES = 256 * 1024 * 1024;

/** The file may be sound, but no evidence says what Creator makes of it. */
export class Unmatched extends Error {}

export function requireWithinLimits(nodes: number, depth: number): void {
  if (nodes > MAX_NODES) throw new Unmatched('it has more than 50,000 nodes');
  if (depth > MAX_DEPTH) throw new Unmatched('it has more than 500 levels of nodes');
}

/** Callers can then follow every number, and walk the nodes without end or overflow. */
export function checked(model: Model): Model {
  const { nodes, roots, meshes, skins, materials } = model;
  const requireIn = (list: unknown[], what: string, index: number | undefined): void => {
    if (index !== undefined && !(Number.isInteger(index) && list[index]))
      throw new Error(`it has no ${what} ${index}`);
  };
  const requireNumbers = (values: number[], count: number, what: string): void => {
    if (values.length !== count || !values.every(Number.isFinite)) throw new Error(`${what} is not numbers`);
  };
  const seen = new Set<number>();
  const visit = (index: number, depth: number): void => {
    requireIn(nodes, 'node', index);
    if (seen.has(index)) throw new Error(`node ${index} is in its tree twice`);
    requireWithinLimits(seen.add(index).size, depth);
    for (const child of nodes[index]?.children ?? []) visit(child, depth + 1);
  };
  for (const root of roots) visit(root, 1);
  for (const [index, { position, rotation, scale, mesh, skin, children }] of nodes.entries()) {
    requireNumbers([...position, ...rotation, ...scale], 10, `the transform of node ${index}`);
    requireIn(meshes, 'mesh', mesh);
    requireIn(skins, 'skin', skin);
    if (!seen.has(index) && (children.length > 0 || mesh !== undefined) && skins.length > 0)
      throw new Unmatched('it has skins, and nodes outside its scene');
  }
  for (const [index, mesh] of meshes.entries()) {
    requireNumbers([...mesh.box.flat(), mesh.triangles], 7, `the size of mesh ${index}`);
    for (const material of mesh.materials) requireIn(materials, 'material', material);
  }
  for (const joint of skins.flatMap(({ joints }) => joints)) requireIn(nodes, 'node', joint);
  return model;
}
