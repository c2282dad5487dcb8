import { workerData } from 'node:worker_threads';
import type { ModelReply, ModelRequest } from '../model';
import type { ReaderLink } from '../thread';
import { checked, Unmatched } from './checks';
import { readFbx } from './fbx';
import { readGltf } from './gltf';

async function answer({ content, fbx, buffers }: ModelRequest): Promise<ModelReply> {
  try {
    return { model: checked(fbx ? readFbx(content, fbx) : await readGltf(content, buffers)) };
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
