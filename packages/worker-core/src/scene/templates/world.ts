import type { ComponentValues, NodeSpec } from '@cocos-mcp/contract';

/** Every layer but the editor's own and those of the UI, which a Canvas's camera draws. */
const WORLD_LAYERS = 0x6c9fffff & ~(1 << 23);

function worldNode(name: string, components: ComponentValues, spec: NodeSpec = {}): NodeSpec {
  return { name, layer: 'DEFAULT', ...spec, components };
}

function primitive(name: string, mesh: string = name.toLowerCase()): [string, NodeSpec] {
  const MeshRenderer = {
    mesh: `db://internal/primitives.fbx/${mesh}.mesh`,
    sharedMaterials: ['db://internal/default_materials/standard-material.mtl'],
  };
  return [name, worldNode(name, { MeshRenderer })];
}

export const CAMERA = worldNode('Camera', { Camera: { clearColor: '#334c78', visibility: WORLD_LAYERS } });

export const SUN = worldNode(
  'Directional Light',
  { DirectionalLight: { color: '#fffaf0' } },
  { rotation: [-50, -20, 0] },
);

export const WORLD_TEMPLATES: Record<string, NodeSpec> = {
  Camera: CAMERA,
  DirectionalLight: SUN,
  SphereLight: worldNode('Sphere Light', { SphereLight: { range: 2 } }),
  PointLight: worldNode('Point Light', { PointLight: { range: 2 } }),
  SpotLight: worldNode('Spot Light', { SpotLight: { size: 0.3, range: 5 } }, { rotation: [-90, 0, 0] }),
  ParticleSystem: worldNode(
    'Particle System',
    {
      ParticleSystem: {
        sharedMaterials: ['db://internal/default_materials/particle-add.mtl'],
        shapeModule: { enable: true, emitFrom: 'Base' },
      },
    },
    { rotation: [90, 0, 0] },
  ),
  ...Object.fromEntries([
    primitive('Cube', 'box'),
    ...['Sphere', 'Capsule', 'Cylinder', 'Cone', 'Torus', 'Plane', 'Quad'].map((name) => primitive(name)),
  ]),
};
