import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ModelError } from '../errors';
import { isLfsPointer } from '../files/text';
import { type JsonObject, jsonAt } from '../json';
import type { FbxOptions, Model, ModelReply, ModelRequest } from './model';
import { readInThread } from './thread';

/** In bytes, roughly. */
function sizeOf({ nodes, meshes, textures, animations }: Model): number {
  const arrays = new Set(meshes.flatMap(({ surfaces = [] }) => surfaces.flatMap(Object.values)));
  const keys = animations.flatMap(({ tracks = [] }) => tracks.map(({ values }) => values));
  return [...arrays, ...keys, ...textures.map(({ content }) => content)].reduce(
    (sum, array) => sum + (array?.byteLength ?? 0),
    nodes.length * 500,
  );
}

const replies = new LRUCache<string, ModelReply>({
  maxSize: 256 * 1024 * 1024,
  sizeCalculation: (reply) => 500 + ('model' in reply ? sizeOf(reply.model) : 0),
});

/** What the meta's settings tell the converter. Nothing for a glTF. */
export function fbxOptionsOf(url: string, { fbx }: JsonObject): FbxOptions | undefined {
  if (!/\.fbx$/i.test(url)) return undefined;
  return {
    convertsUnits: jsonAt(fbx, 'unitConversion') !== 'disabled',
    prefersLocalTimeSpan: jsonAt(fbx, 'preferLocalTimeSpan') !== false,
    frameRate: Number(jsonAt(fbx, 'animationBakeRate')) || 0,
  };
}

function replyTo(request: ModelRequest): ModelReply {
  const { content, fbx, buffers = {}, whole, moving } = request;
  if (content.length === 0) return { damaged: 'it is empty' };
  if (isLfsPointer(new TextDecoder().decode(content.subarray(0, 1024))))
    return { damaged: 'it is a Git LFS pointer, not the file itself' };
  const hash = createHash('sha1').update(JSON.stringify([fbx, whole, moving, Object.keys(buffers)]));
  for (const bytes of [content, ...Object.values(buffers)]) hash.update(bytes);
  const key = hash.digest('base64');
  const reply = replies.get(key) ?? readInThread(request);
  replies.set(key, reply);
  return reply;
}

/** The model, or why we cannot tell what Creator makes of it. Throws for a damaged file, which messages call `name`. */
export function readModel(request: ModelRequest, name: string): Model | string {
  const reply = replyTo(request);
  if ('damaged' in reply)
    throw new ModelError('UNREADABLE_FILE', `${name} is not a readable model: ${reply.damaged}.`);
  return 'model' in reply ? reply.model : reply.unmatched;
}
