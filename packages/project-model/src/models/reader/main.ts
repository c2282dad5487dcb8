import { workerData } from 'node:worker_threads';
import type { Model, ModelReply, ModelRequest } from '../model';
import type { ReaderLink } from '../thread';
import { checked, Unmatched } from './checks';
import { readFbx } from './fbx';
import { readGltf } from './gltf';
import { jointBoxesOf } from './joint-boxes';

async function read({
  content,
  fbx,
  buffers = {},
  whole = false,
  moving = false,
}: ModelRequest): Promise<Model> {
  const model = checked(
    fbx ? readFbx(content, fbx, whole, moving) : await readGltf(content, buffers, whole, moving),
  );
  for (const node of model.nodes) {
    const [surfaces, poses] = [model.meshes[node.mesh ?? -1]?.surfaces, model.skins[node.skin ?? -1]?.poses];
    if (surfaces && poses) node.jointBoxes = jointBoxesOf(surfaces, poses);
  }
  if (whole) return model;
  for (const mesh of model.meshes) mesh.surfaces = undefined;
  for (const texture of model.textures) texture.content = undefined;
  return model;
}

async function answer(request: ModelRequest): Promise<ModelReply> {
  try {
    return { model: await read(request) };
  } catch (error) {
    // A parser's message can quote the file.
    const cause = String((error as Error).message)
      .replace(/[^ -~\p{L}]+/gu, ' ')
      .slice(0, 160)
      .replace(/\.$/, '');
    return error instanceof Unmatched ? { unmatched: cause } : { damaged: cause };
  }
}

const { port, answered } = workerData as ReaderLink;
port.on('message', async (request: ModelRequest) => {
  port.postMessage(await answer(request));
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});
