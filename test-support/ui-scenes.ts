import type { Served } from './serve';

const WHITE = 'db://internal/default_ui/default_sprite_splash.png';

let scenes = 0;

/** A new 2D scene with a black background and one node under its Canvas. */
export async function sceneWith(served: Served, spec: object) {
  const document = `db://assets/Ui${scenes++}.scene`;
  const created = await served.ok('scene_control.create', { document, template: '2d' });
  const applied = await served.ok('scene_edit.apply', {
    document,
    parent: 'Canvas',
    spec,
    expectedRevisions: created.revisions,
  });
  return { document, applied };
}

export const sprite = (Sprite: object, more: object = {}) => ({
  name: 'A',
  size: [300, 300],
  components: { Sprite: { sizeMode: 'CUSTOM', spriteFrame: WHITE, ...Sprite } },
  ...more,
});
