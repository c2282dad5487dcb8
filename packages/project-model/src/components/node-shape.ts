// The shapes that colliders are fitted to.
import { join } from 'node:path';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { jsonAt } from '../json';
import type { Project } from '../project/project';
import type { Fields, SceneNode, Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';

type Triple = [x: number, y: number, z: number];

export interface NodeRect {
  width: number;
  height: number;
  /** A point in the node's space, given in fractions from the lower left corner. */
  at(x: number, y: number): Fields;
}

/** As Creator 3.8.8 imports them, rounded. All are centred on their origin. */
const PRIMITIVE_SIZES = new Map<string, Triple>(
  Object.entries({
    box: [1, 1, 1],
    sphere: [1, 1, 1],
    cone: [1, 1, 1],
    capsule: [1, 2, 1],
    cylinder: [1, 2, 1],
    torus: [1, 0.2, 1],
    plane: [10, 0, 10],
    quad: [1, 1, 0],
  } satisfies Record<string, Triple>).map(([name, size]) => [
    `db://internal/primitives.fbx/${name}.mesh`,
    size,
  ]),
);

export function vec3([x, y, z]: Triple): Fields {
  return { __type__: 'cc.Vec3', x, y, z };
}

/** Nothing for a node with no area. */
export function rectOf(node: SceneNode): NodeRect | undefined {
  const { _contentSize: size, _anchorPoint: anchor } = node.component('cc.UITransform')?.fields ?? {};
  const [width, height] = ['width', 'height'].map((side) => Number((size as Fields | undefined)?.[side]));
  if (!width || !height) return undefined;
  const [left, bottom] = [Number((anchor as Fields).x), Number((anchor as Fields).y)];
  return {
    width,
    height,
    at: (x, y) => ({ __type__: 'cc.Vec2', x: (x - left) * width, y: (y - bottom) * height }),
  };
}

export function meshOf(node: SceneNode, { classes }: Project): Value {
  return node.components.find(({ type }) => classes.isA(type, 'cc.MeshRenderer'))?.fields._mesh;
}

/** A model's bounds are known once Creator has imported it. */
function importedBox(project: Project, uuid: string): { size: Triple; centre: Triple } | undefined {
  const path = join(project.root, 'library', uuid.slice(0, 2), `${uuid}.json`);
  const mesh = attempt(() => parseJsonText(project.files.text(path) ?? 'null', path));
  // Creator may be half-way through the import.
  if (mesh instanceof ModelError) return undefined;
  const perAxis = (combine: (low: number, high: number) => number): Triple =>
    ['x', 'y', 'z'].map((axis) =>
      combine(
        Number(jsonAt(mesh, '_struct', 'minPosition', axis)),
        Number(jsonAt(mesh, '_struct', 'maxPosition', axis)),
      ),
    ) as Triple;
  const size = perAxis((low, high) => high - low);
  return size.every(Number.isFinite) ? { size, centre: perAxis((low, high) => (low + high) / 2) } : undefined;
}

/** A `fit` for a collider whose shape follows from the size of the node's mesh. */
export function fitToMesh(
  shape: (size: Triple) => Fields,
): (node: SceneNode, project: Project) => Fields | string | undefined {
  return (node, project) => {
    const uuid = assetUuidOf(meshOf(node, project));
    const url = uuid && project.assets.byUuid(uuid)?.url;
    if (!uuid || !url) return undefined;
    const primitive = PRIMITIVE_SIZES.get(url);
    const box = primitive ? { size: primitive, centre: [0, 0, 0] as Triple } : importedBox(project, uuid);
    if (!box) return `the size of ${url} is not known until Creator has imported it`;
    return box.size.some((side) => side > 0) ? { ...shape(box.size), center: vec3(box.centre) } : undefined;
  };
}

/** For a shape that is round about the y axis. A flat mesh leaves the height alone. */
export function radiusAndHeight([x, y, z]: Triple): Fields {
  return { ...(Math.max(x, z) > 0 && { radius: Math.max(x, z) / 2 }), ...(y > 0 && { height: y }) };
}
