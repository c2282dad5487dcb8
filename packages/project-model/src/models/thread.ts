import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { ModelReply, ModelRequest } from './model';

// The readers are a bundle of their own, on a thread of its own: a project without models never loads them, and
// a file that would take all time or memory ends only that thread. The caller waits, as all reading is synchronous.

const TIME_LIMIT_SECONDS = 20;
const MEMORY_LIMIT_MEGABYTES = 1024;
const LOOK_MILLISECONDS = 50;
const IDLE_MILLISECONDS = 5000;

export interface ReaderLink {
  port: MessagePort;
  /** Becomes 1 when a reply is on the port. */
  answered: Int32Array;
}

let running: (ReaderLink & { worker: Worker; idle: NodeJS.Timeout }) | undefined;

function stop(): void {
  clearTimeout(running?.idle);
  void running?.worker.terminate();
  running = undefined;
}

function start(): NonNullable<typeof running> {
  const folder = import.meta.url.endsWith('.ts') ? '../../dist/' : './';
  const { port1, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(`${folder}cocos-mcp-model-reader.cjs`, import.meta.url), {
    workerData: { port: port2, answered } satisfies ReaderLink,
    transferList: [port2],
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MEGABYTES },
  });
  // By the time that this is heard, the caller has been told that no answer came.
  worker.on('error', () => {}).unref();
  return { worker, port: port1, answered, idle: setTimeout(stop, IDLE_MILLISECONDS).unref() };
}

export function readInThread(request: ModelRequest): ModelReply {
  running ??= start();
  const { port, answered, idle } = running;
  Atomics.store(answered, 0, 0);
  port.postMessage(request);
  const deadline = performance.now() + TIME_LIMIT_SECONDS * 1000;
  // The heap's own limit leaves arrays out.
  const mostBytes = process.memoryUsage.rss() + MEMORY_LIMIT_MEGABYTES * 2 ** 20;
  // Being woken is no answer: the reader's signal for the last request can come this late.
  while (Atomics.wait(answered, 0, 0, LOOK_MILLISECONDS) !== 'not-equal')
    if (performance.now() > deadline || process.memoryUsage.rss() > mostBytes) break;
  const reply = receiveMessageOnPort(port);
  idle.refresh();
  if (reply) return reply.message as ModelReply;
  stop();
  return { unmatched: `it could not be read within ${TIME_LIMIT_SECONDS} s and 1 GiB of memory` };
}
