import { startCreator } from '@test/creator';
import { write } from '@test/documents';
import { afterAll, beforeAll, expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const MATERIAL = 'db://internal/default_materials/default-particle-material.mtl';

let creator;
beforeAll(async () => {
  creator = await startCreator({ scene: MENU });
});
afterAll(() => creator?.close());

it.each([
  { children: [{ name: 'Turned', quaternion: [0, Math.SQRT1_2, 0, Math.SQRT1_2] }] },
  { children: [{ name: 'Column', Layout: { type: 'VERTICAL', spacing: 16, padding: 3 } }] },
  { children: [{ name: 'Pinned', Widget: { top: 5, left: 0 }, LabelOutline: { width: 5 } }] },
  { children: [{ name: 'Lamp', SphereLight: { luminousFlux: 500 }, CapsuleCollider: { height: 5 } }] },
  {
    children: [
      { name: 'Sparks', ParticleSystem: { startRotationZ: [0, 30], renderer: { cpuMaterial: MATERIAL } } },
    ],
  },
  { ambient: { skyLightingColor: 'red', skyIllum: 5 } },
  { skybox: { useHDR: false }, ambient: { skyIllum: 2 } },
])('a derived value lands in the open scene: %j', async (spec) => {
  const apply = async () => (await write(creator, 'scene_edit.apply', MENU, { node: '/', spec })).body;
  expect(await apply()).toMatchObject({ status: 'applied', manifest: { notApplied: [] } });
  expect((await apply()).status).toBe('unchanged');
});
