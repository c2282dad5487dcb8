// Runs beside the engine, in a page or in Node's stand-in window.
import type { Untyped } from './engine-library';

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

/** As in the editor, an unknown class loads as a MissingScript. It is an error unless a script's meta accounts for it. */
function keepUnknownClasses(cc: Untyped, scriptsWithoutSource: string[]): void {
  const findOrReport = cc.MissingScript.safeFindClass;
  cc.MissingScript.safeFindClass = (id: string) =>
    (scriptsWithoutSource.includes(id) ? undefined : findOrReport(id)) ?? cc.MissingScript;
}

export async function boot(
  settings: object,
  scriptsWithoutSource: string[],
  runProjectScripts: () => void,
): Promise<void> {
  const cc: Untyped = Reflect.get(globalThis, 'ccModule');
  // As in Creator's preview: a missing asset is reported and the rest still loads.
  cc.assetManager.force = true;
  cc.assetManager.downloader.maxRetryCount = 0;
  for (const preset of Object.values<Untyped>(cc.assetManager.presets)) {
    Object.assign(preset, { maxRetryCount: 0, maxConcurrency: 1024, maxRequestsPerFrame: 1024 });
  }
  keepUnknownClasses(cc, scriptsWithoutSource);
  cc.game.onPreProjectInitDelegate.add(runProjectScripts);
  await cc.game.init({ debugMode: cc.DebugMode.INFO, overrideSettings: settings });
  addPrimitiveMeshes(cc);
}
