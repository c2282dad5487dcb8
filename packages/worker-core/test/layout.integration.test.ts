import { batch } from '@test/documents';
import { type Served, serve } from '@test/serve';
import { addBitmapFont, sceneWith, sprite } from '@test/ui-scenes';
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

  it('tries a translation without saving it, and gives problems alone', async () => {
    const { document } = await sceneWith(served, { template: 'Button' });
    const layoutOf = (strings?: object) =>
      served.ok('scene_query.layout', { document, strings, problemsOnly: true });
    for (const key of ['button', 'Canvas/Button/Label'])
      expect(await layoutOf({ [key]: 'Einstellungen speichern', Quit: 'Beenden' })).toMatchObject({
        problems: [{ kind: 'text_overflow', node: 'Canvas/Button/Label' }],
        nodes: [],
        unmatched: 'Quit',
      });
    expect((await layoutOf()).problems).toEqual([]);
  });

  it('keeps a SafeArea clear of notches, and reports what is not under one', async () => {
    const corner = (name: string, edge: string) => ({
      name,
      template: 'Button',
      Widget: { left: 0, [edge]: 0 },
    });
    const { document } = await sceneWith(served, {
      name: 'All',
      Widget: { left: 0, right: 0, top: 0, bottom: 0 },
      children: [
        corner('Loose', 'top'),
        { name: 'Safe', SafeArea: {}, children: [corner('Held', 'bottom')] },
      ],
    });
    const { problems, nodes } = await served.ok('scene_query.layout', {
      document,
      resolutions: [],
      safeArea: [0, 0, 20, 90],
    });
    expect(problems).toMatchObject([{ kind: 'unsafe_area', node: 'Canvas/All/Loose' }]);
    expect(nodes).toContainEqual({ path: 'Canvas/All/Safe', rect: [90, 20, 1100, 700] });
  });

  it("measures with the project's font, and names the characters that it lacks", async () => {
    const Label = { font: addBitmapFont(served.root), string: '120 $', fontSize: 40, lineHeight: 44 };
    const { document, applied } = await sceneWith(served, { name: 'A', Label });
    expect(applied.warnings).toEqual([expect.stringContaining('db://assets/digits.fnt lacks "$"')]);
    const { problems, nodes } = await served.ok('scene_query.layout', { document, resolutions: [] });
    expect(problems).toMatchObject([{ kind: 'missing_glyph', node: 'Canvas/A' }]);
    expect(nodes.at(-1).rect.slice(2)).toEqual([2 * (13 - 3 + 14 + 12 + 1), 44]);
  });

  it('counts what looks deliberate, and lists it for a root', async () => {
    const { document } = await sceneWith(served, sprite({ spriteFrame: null }, { children: [sprite({})] }));
    expect(await served.ok('scene_query.layout', { document })).toMatchObject({
      problems: [],
      likelyMeant: 1,
    });
    const { problems } = await served.ok('scene_query.layout', { document, root: '/' });
    expect(problems).toMatchObject([{ kind: 'not_rendered', node: 'Canvas/A' }]);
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

describe('a write that changes UI', () => {
  it.each([
    ['Canvas/Button cannot be used properly (unreachable)', 'Canvas/Button', { scale: [1, 1, 0] }],
    [
      'Canvas/Button/Label cannot be seen properly (text_overflow)',
      'Canvas/Button/Label',
      { string: 'Much too long a caption' },
    ],
    ['Canvas/Button/Label cannot be seen properly (text_overflow)', 'Canvas/Button', { size: [30, 40] }],
  ])('warns once: %s', async (warning, node, props) => {
    const { document } = await sceneWith(served, { template: 'Button' });
    const first = await batch(served, document, { op: 'set', node, props });
    expect(first.body.warnings).toEqual([expect.stringContaining(warning)]);
    const { problems } = await served.ok('project_query.check', { under: document });
    expect(problems).toMatchObject([{ kind: /\((\w+)\)/.exec(warning)[1], severity: 'warning' }]);
    const next = await batch(served, document, { op: 'set', node: 'Canvas/Button', props: { x: 10 } });
    expect(next.body.warnings).toBeUndefined();
  });
});
