// A game with no engine and no page, on the built runtime. Arguments: the port, then optionally a project id and an address.
import { WebSocket } from 'ws';
import { connect, defineTool } from '../dist/index.js';

globalThis.WebSocket = WebSocket;
const [port, projectId, url] = process.argv.slice(2);
if (url) globalThis.location = new URL(url);
let count = 0;

const tools = {
  count: () => count,
  throws() {
    throw new TypeError('no such level');
  },
  rejects: () => Promise.reject({ status: 404 }),
  never: () => new Promise(() => {}),
  exits: () => process.exit(),
  huge: () => 'x'.repeat(50_000),
  // Blocks the thread until the test writes a byte.
  hangs: async () => (await import('node:fs')).readSync(0, Buffer.alloc(1)),
  chatters() {
    console.warn('%s is low', 'health', { left: 1 });
    for (let line = 0; line < 2000; line++) console.log(`line ${line}`);
  },
};
for (const [name, run] of Object.entries(tools)) defineTool({ name, description: name, run });
defineTool({
  name: 'add',
  description: 'Adds to the count.',
  input: { type: 'object', properties: { by: { type: 'integer', default: 1 } }, additionalProperties: false },
  run: ({ by }) => (count += by),
});
defineTool({ name: 'withdrawn', description: '', run() {} })();
// None of these may throw into the game.
for (const bad of [
  undefined,
  { name: 'has space', run() {} },
  { name: 'ref', input: { $ref: '#' }, run() {} },
]) {
  defineTool(bad);
}
connect({ port: Number(port), projectId, name: 'Node 游戏' });
