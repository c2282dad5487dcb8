// Follows the test engine's script, and makes it the module `cc` that a web build has.
import type { Untyped } from './engine';

const PRIMITIVES_MODEL = '1263d74c-8167-4928-91a6-4e2672411f47';
const PRIMITIVE_MESHES = {
  box: 'a804a',
  sphere: '17020',
  capsule: '801ec',
  plane: '2e76e',
  cone: '38fd2',
  torus: '40ece',
  quad: 'fc873',
  cylinder: '8abdc',
};

/** Creator imports these from a model file; the engine can generate the same shapes. */
function addPrimitiveMeshes(cc: Untyped): void {
  for (const [shape, id] of Object.entries(PRIMITIVE_MESHES)) {
    const mesh = cc.utils.createMesh(cc.primitives[shape]());
    mesh._uuid = `${PRIMITIVES_MODEL}@${id}`;
    cc.assetManager.assets.add(mesh._uuid, mesh.addRef());
  }
}

const { System, ccModule: cc }: Untyped = globalThis;
cc.game.onPostProjectInitDelegate.add(() => {
  addPrimitiveMeshes(cc);
  // This engine loads a bundle without running its scripts.
  return System.import('virtual:///prerequisite-imports/main');
});
System.register('cc', [], (publish: (values: object) => void) => ({ execute: () => void publish(cc) }));
