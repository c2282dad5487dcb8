import { expect } from 'vitest';
import { batch } from './documents';
import type { Served } from './serve';

let scenes = 0;

/** A scene whose camera stands at the origin and looks along -Z, with a field of view of 90 degrees. */
export async function worldWith(game: Served, specs: object[], Camera: object = {}) {
  const document = `db://assets/World${++scenes}.scene`;
  await game.ok('scene_control.create', { document, template: '3d' });
  const props = { position: [0, 0, 0], rotation: [0, 0, 0] };
  const { body } = await batch(
    game,
    document,
    { op: 'set', node: 'Main Camera', props, components: { Camera: { fov: 90, far: 100, ...Camera } } },
    ...specs.map((spec) => ({ op: 'create', spec })),
  );
  expect(body.status).toBe('applied');
  return document;
}

export const cube = (name: string, position: number[], more: object = {}) => ({
  name,
  template: 'Cube',
  position,
  ...more,
});
