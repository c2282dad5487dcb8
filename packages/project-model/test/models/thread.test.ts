import { afterEach, expect, it, vi } from 'vitest';
import { readInThread } from '../../src/models/thread';

afterEach(() => {
  vi.restoreAllMocks();
});

it('goes on waiting for a model when it is woken for the one before', () => {
  const gltf = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ name: 'Crate' }] };
  vi.spyOn(Atomics, 'wait').mockReturnValueOnce('ok');
  expect(readInThread({ content: Buffer.from(JSON.stringify(gltf)) })).toMatchObject({
    model: { nodes: [{ name: 'Crate' }] },
  });
});
