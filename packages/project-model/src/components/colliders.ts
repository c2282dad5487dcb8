import { centreOfBox, sizeOfBox, type Triple } from '../space/box';
import type { Fields, SceneNode, Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import type { Behaviour, Behaviours, Surroundings } from './behaviour';
import { type Conversion, itemOf, plainField } from './conversions';

function vec3([x, y, z]: Triple): Fields {
  return { __type__: 'cc.Vec3', x, y, z };
}

function meshOf(node: SceneNode, { classes }: Surroundings): Value {
  return node.components.find(({ type }) => classes.isA(type, 'cc.MeshRenderer'))?.fields._mesh;
}

/** A `fit` for a collider whose shape follows from the size of the node's mesh. */
function fitToMesh(shape: (size: Triple) => Fields): Behaviour['fit'] {
  return (node, project) => {
    const uuid = assetUuidOf(meshOf(node, project));
    const url = uuid && project.assets.byUuid(uuid)?.url;
    if (!uuid || !url) return undefined;
    const box = project.models.meshBox(uuid);
    if (!box) return `the size of ${url} is not known until Creator has imported it`;
    const size = sizeOfBox(box);
    return size.some((side) => side > 0) ? { ...shape(size), center: vec3(centreOfBox(box)) } : undefined;
  };
}

/** A shape that is round about the y axis. A flat mesh leaves the height alone. */
const UPRIGHT: Behaviour = {
  adjustedByCreator: ['radius', 'height', 'center'],
  fit: fitToMesh(([x, y, z]) => ({
    ...(Math.max(x, z) > 0 && { radius: Math.max(x, z) / 2 }),
    ...(y > 0 && { height: y }),
  })),
};

const CAPSULE_HEIGHT: Conversion = {
  fields: ['_cylinderHeight'],
  alias: true,
  late: true,
  get: ({ _radius, _cylinderHeight }) => Number(_radius) * 2 + Number(_cylinderHeight),
  set: ({ _radius }, height) => ({ _cylinderHeight: Math.max(0, Number(height) - Number(_radius) * 2) }),
};

export const colliders: Behaviours = {
  // Creator decodes a dump only for a declared property, and would hand this setter the bare `{ uuid }`.
  'cc.Collider': { setters: { material: { ...plainField('_material'), sentAs: 'sharedMaterial' } } },
  'cc.BoxCollider': {
    adjustedByCreator: ['size', 'center'],
    // A physics engine takes no box without thickness.
    fit: fitToMesh(([x, y, z]) => ({ size: vec3([x || 0.001, y || 0.001, z || 0.001]) })),
  },
  'cc.CapsuleCollider': {
    adjustedByCreator: ['radius', 'cylinderHeight', 'center'],
    fit: fitToMesh(([x, y, z]) => {
      const diameter = Math.max(x, z);
      return diameter > 0 ? { radius: diameter / 2, cylinderHeight: Math.max(0, y - diameter) } : {};
    }),
    setters: { height: CAPSULE_HEIGHT },
  },
  'cc.ConeCollider': UPRIGHT,
  'cc.CylinderCollider': UPRIGHT,
  'cc.MeshCollider': {
    adjustedByCreator: ['mesh'],
    fit: (node, project) => ({ mesh: meshOf(node, project) ?? null }),
  },
  'cc.SimplexCollider': {
    setters: Object.fromEntries([0, 1, 2, 3].map((index) => [`vertex${index}`, itemOf('_vertices', index)])),
  },
  'cc.SphereCollider': {
    adjustedByCreator: ['radius', 'center'],
    fit: fitToMesh((size) => ({ radius: Math.max(...size) / 2 })),
  },
  'cc.TerrainCollider': {
    adjustedByCreator: ['terrain'],
    fit: (node) => ({ terrain: node.component('cc.Terrain')?.fields.__asset ?? null }),
  },
};
