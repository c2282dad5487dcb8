import { type Box, centreOfBox, sizeOfBox, type Triple } from '../space/box';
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

/** For a collider whose shape follows from a size. It is given the size with y along the collider's direction. */
function fitToMesh(shape: (size: Triple) => Fields): Pick<Behaviour, 'fit' | 'fitBox'> {
  const around = (box: Box, direction: Value = 1): Fields | undefined => {
    const [x, y, z] = sizeOfBox(box);
    const size: Triple = direction === 0 ? [y, x, z] : direction === 2 ? [x, z, y] : [x, y, z];
    return size.some((side) => side > 0) ? { ...shape(size), center: vec3(centreOfBox(box)) } : undefined;
  };
  return {
    fit(node, project) {
      const uuid = assetUuidOf(meshOf(node, project));
      const url = uuid && project.assets.byUuid(uuid)?.url;
      if (!uuid || !url) return undefined;
      const box = project.models.meshBox(uuid);
      return box ? around(box) : `the size of ${url} is not known until Creator has imported it`;
    },
    // Rounded, as the box has been through the world and back.
    fitBox: (box, { fields }) =>
      around(box.map((end) => end.map((value) => Number(value.toFixed(6)) + 0)) as Box, fields._direction),
  };
}

/** A shape that is round about the y axis. A flat mesh leaves the height alone. */
const UPRIGHT: Behaviour = {
  adjustedByCreator: ['radius', 'height', 'center'],
  ...fitToMesh(([x, y, z]) => ({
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
    ...fitToMesh(([x, y, z]) => ({ size: vec3([x || 0.001, y || 0.001, z || 0.001]) })),
  },
  'cc.CapsuleCollider': {
    adjustedByCreator: ['radius', 'cylinderHeight', 'center'],
    ...fitToMesh(([x, y, z]) => {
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
    ...fitToMesh((size) => ({ radius: Math.max(...size) / 2 })),
  },
  'cc.TerrainCollider': {
    adjustedByCreator: ['terrain'],
    fit: (node) => ({ terrain: node.component('cc.Terrain')?.fields.__asset ?? null }),
  },
};
