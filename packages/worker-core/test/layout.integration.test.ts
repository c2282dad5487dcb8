import { type Served, serve } from '@test/serve';
import { sceneWith, sprite } from '@test/ui-scenes';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';

let served: Served;

beforeAll(async () => {
  served = await serve();
});
afterAll(() => served.close());

describe('scene_query.layout', () => {
  it("finds nothing wrong with the fixture's menu, on a phone and a tablet too", async () => {
    const { resolutions, problems, nodes } = await served.ok('scene_query.layout', { document: MENU });
    expect(resolutions).toEqual([
      [1280, 720],
      [2340, 1080],
      [2048, 1536],
    ]);
    expect(problems).toEqual([]);
    expect(nodes).toContainEqual({ path: 'Canvas', rect: [0, 0, 1280, 720] });
    expect(nodes).toContainEqual(expect.objectContaining({ path: 'Canvas/Title', estimated: true }));
    expect(nodes.map(({ path }) => path)).not.toContain('Canvas/HelpPanel');
  });

  it('switches on an inactive root, and keeps to it', async () => {
    const { nodes } = await served.ok('scene_query.layout', { document: MENU, root: 'Canvas/HelpPanel' });
    expect(nodes.length).toBeGreaterThan(2);
    expect(nodes.filter(({ path }) => !path.startsWith('Canvas/HelpPanel'))).toEqual([]);
  });

  it('puts problems first and pages the rest', async () => {
    const children = Array.from({ length: 200 }, (_, index) =>
      sprite({}, { name: `S${index}`, position: [index === 199 ? 5000 : 0, 0, 0] }),
    );
    const { document } = await sceneWith(served, { name: 'Many', children });
    const first = await served.ok('scene_query.layout', { document, resolutions: [] });
    expect(first.problems).toMatchObject([{ kind: 'off_screen', asset: document, node: 'Canvas/Many/S199' }]);
    const second = await served.ok('scene_query.layout', { document, resolutions: [], cursor: first.cursor });
    expect(second.cursor).toBeUndefined();
    expect([...first.nodes, ...second.nodes].filter(({ path }) => /S\d+$/.test(path))).toHaveLength(200);
  });

  it('refuses a resolution without area', async () => {
    const { body } = await served.call('scene_query.layout', { document: MENU, resolutions: [[0, 720]] });
    expect(body.error.code).toBe('INVALID_ARGUMENT');
  });
});

describe('a write that creates UI', () => {
  it.each([
    ['off_screen', sprite({}, { position: [3000, 0, 0] })],
    ['not_rendered', sprite({}, { layer: 'UI_3D' })],
    ['not_rendered', sprite({ spriteFrame: null })],
    ['zero_size', sprite({}, { size: [0, 40] })],
  ])('warns of %s', async (kind, spec) => {
    const { applied } = await sceneWith(served, spec);
    expect(applied.warnings).toEqual([expect.stringContaining(`Canvas/A cannot be seen properly (${kind})`)]);
  });

  it('says nothing of UI that can be seen, nor of what was there before', async () => {
    const { document, applied } = await sceneWith(served, sprite({}, { position: [3000, 0, 0] }));
    const spec = { name: 'B', template: 'Button' };
    const second = await served.ok('scene_edit.apply', {
      document,
      parent: 'Canvas',
      spec,
      expectedRevisions: applied.revisions,
    });
    expect(second.warnings).toBeUndefined();
  });
});
