import type { Agent, Answer } from '@test/agent';
import type { Creator } from '@test/creator';
import { write } from '@test/documents';
import { COIN, ISLAND, LEVEL, MENU } from '@test/editor-driver';
import type { Served } from '@test/serve';
import { menuSpec } from '@test/workloads';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { NODE_TEMPLATES } from '../../worker-core/src/scene/templates';
import { BothHosts } from './both-hosts';
import { setString } from './specs';

const PANEL = 'db://assets/textures/panel.png';

let both: BothHosts;
let creator: Creator;
let headless: Served;

beforeAll(async () => {
  both = await BothHosts.start({ scene: MENU });
  ({ creator, headless } = both);
});
afterAll(() => both.close());

const onBoth = (document: string, call: (agent: Agent) => Promise<Answer>) => both.write([document], call);
const batch = (document: string, ...ops: object[]) =>
  onBoth(document, (agent) => write(agent, 'scene_edit.batch', document, { ops }));
const apply = (document: string, parent: string, spec: object) =>
  onBoth(document, (agent) => write(agent, 'scene_edit.apply', document, { parent, spec }));
const open = (document: string) => creator.ok('scene_control.open', { document });

describe('the active scene', () => {
  it('reads the same', async () => {
    for (const [action, args] of [
      ['scene_query.tree', {}],
      ['scene_query.get', { node: 'Canvas/Buttons/Play' }],
      ['scene_query.find', { component: 'Button' }],
    ] as const) {
      const [live, file] = await Promise.all(
        [creator, headless].map((agent) => agent.call(action, { document: MENU, ...args })),
      );
      expect(live.text).toBe(file.text);
    }
  });

  it('builds a menu, and a second run is unchanged', async () => {
    expect(await apply(MENU, 'Canvas', menuSpec())).toBe('messages');
    const again = await write(creator, 'scene_edit.apply', MENU, { parent: 'Canvas', spec: menuSpec() });
    expect(again.body.status).toBe('unchanged');
  });

  it('sets values of every kind', async () => {
    const route = await batch(
      MENU,
      {
        op: 'set',
        node: 'Canvas/Mascot',
        props: {
          position: [1, 2, 3],
          rotation: [0, 0, 30],
          scale: [2, 2, 1],
          active: false,
          layer: 'DEFAULT',
        },
      },
      {
        op: 'set',
        node: 'Canvas/Title',
        components: {
          Label: { string: '金币 "草地"', color: '#ff8800', horizontalAlign: 'LEFT', isBold: true },
        },
      },
      {
        op: 'set',
        node: 'Canvas/Menu/Bg',
        components: {
          Sprite: { spriteFrame: PANEL, type: 'SLICED' },
          UITransform: { width: 300, anchorX: 0 },
        },
      },
      {
        op: 'set',
        node: 'Canvas/Menu/Buttons/Play',
        components: {
          Button: {
            clickEvents: [{ target: 'Canvas', component: 'Menu', handler: 'play', customEventData: 'x' }],
          },
        },
      },
      { op: 'set', node: 'Canvas/Buttons/Help', components: { Button: { clickEvents: [] } } },
    );
    expect(route).toBe('messages');
  });

  it('keeps Widget margins, Layout modes and sizes whatever the order of the properties', async () => {
    const route = await apply(MENU, 'Canvas', {
      name: 'Bar',
      position: [30, 40, 0],
      components: { Widget: { left: 10, top: 5, isAlignLeft: true, isAlignRight: true, isAlignTop: true } },
      children: [
        { name: 'Row', components: { Layout: { resizeMode: 'CONTAINER', type: 'HORIZONTAL' } } },
        { name: 'Box', size: [50, 60], components: { Sprite: { spriteFrame: PANEL } } },
        { name: 'Clamped', components: { Label: { string: 'A long text', overflow: 'CLAMP' } } },
      ],
    });
    expect(route).toBe('messages');
  });

  it('keeps the place of a node that only passes through a Layout', async () => {
    const route = await batch(
      MENU,
      { op: 'duplicate', node: 'Canvas/Buttons/Help', name: 'Copied', parent: 'Canvas' },
      { op: 'create', parent: 'Canvas/Buttons', spec: { name: 'Made', size: [40, 40] } },
      { op: 'duplicate', node: 'Canvas/Title', name: 'Later' },
      { op: 'move', node: 'Canvas/Buttons/Made', parent: 'Canvas' },
      { op: 'delete', node: 'Canvas/Later' },
    );
    expect(route).toBe('messages');
  });

  it('moves, reorders, duplicates and deletes', async () => {
    const route = await batch(
      MENU,
      { op: 'create', parent: 'Canvas', index: 2, spec: { name: 'Group' } },
      { op: 'move', node: 'Canvas/Coin', parent: 'Canvas/Group' },
      { op: 'move', node: 'Canvas/Buttons/Play', index: 2 },
      { op: 'set', node: 'Canvas/Buttons/Play/Label', components: { Label: { string: 'Before the copy' } } },
      { op: 'duplicate', node: 'Canvas/Buttons/Play', name: 'Replay' },
      { op: 'set', node: 'Canvas/Buttons/Play/Label', components: { Label: { string: 'After the copy' } } },
      { op: 'set', node: 'Canvas/Buttons/Replay/Label', components: { Label: { fontSize: 11 } } },
      { op: 'delete', node: 'Canvas/Subtitle' },
      { op: 'delete', node: 'Canvas/HelpPanel' },
    );
    expect(route).toBe('messages');
  });

  it('adds and removes components, scripts too', async () => {
    const route = await batch(
      MENU,
      { op: 'add_component', node: 'Canvas/Title', component: 'UIOpacity', props: { opacity: 128 } },
      { op: 'add_component', node: 'Canvas/Title', component: 'Spin' },
      { op: 'remove_component', node: 'Canvas/Menu/Buttons/Quit', component: 'Sprite' },
      { op: 'set', node: 'Canvas/Menu/Buttons/Quit', components: { Button: { interactable: false } } },
      {
        op: 'create',
        parent: '/',
        spec: {
          name: 'Solid',
          components: {
            PolygonCollider2D: {
              points: [
                [0, 0],
                [9, 0],
                [0, 9],
              ],
            },
          },
        },
      },
    );
    expect(route).toBe('messages');
  });

  it('makes every template', async () => {
    const children = Object.keys(NODE_TEMPLATES)
      .filter((template) => template !== 'ParticleSystem')
      .map((template) => ({ name: template, template }));
    expect(await apply(MENU, 'Canvas', { name: 'All', children })).toBe('messages');
    // No message makes a nested object where there was none.
    expect(await apply(MENU, '/', { name: 'Dust', template: 'ParticleSystem' })).toBe('file');
  });

  it("sets the scene's globals", async () => {
    await batch(MENU, {
      op: 'set',
      node: '/',
      props: { globals: { fog: { enabled: true, fogDensity: 0.5 } } },
    });
  });
});

describe('instances in the active scene', () => {
  beforeAll(() => open(LEVEL));

  it('overrides, mounts and removes, at any depth', async () => {
    const island = 'Canvas/World/WestIsland';
    const route = await batch(
      LEVEL,
      { op: 'set', node: island, props: { position: [-10, 20, 0] } },
      { op: 'set', node: `${island}/Row/Left/Icon`, components: { Sprite: { color: '#00ff00' } } },
      {
        op: 'create',
        parent: `${island}/Ground`,
        spec: { name: 'Flag', components: { Label: { string: 'Here' } } },
      },
      { op: 'add_component', node: `${island}/Sign`, component: 'UIOpacity', props: { opacity: 9 } },
      { op: 'remove_component', node: `${island}/Row/Right/Sparkle`, component: 'Spin' },
    );
    expect(route).toBe('messages');
  });

  it('makes instances, and refers into them', async () => {
    const route = await batch(
      LEVEL,
      {
        op: 'create',
        parent: 'Canvas/World',
        spec: { name: 'Coin v1.2', prefab: COIN, children: [{ name: 'Icon', active: false }] },
      },
      {
        op: 'set',
        node: 'Canvas',
        components: {
          Level: {
            luckyCoins: [
              'Canvas/World/Coin v1.2',
              'Canvas/World/WestIsland/Row/Middle',
              'Canvas/World/BonusCoin',
            ],
          },
        },
      },
      { op: 'duplicate', node: 'Canvas/World/EastIsland', name: 'FarIsland' },
    );
    expect(route).toBe('messages');
  });

  it('puts a UI prefab where it was asked, even outside a Canvas', async () => {
    expect(await batch(LEVEL, { op: 'create', parent: '/', spec: { name: 'Loose', prefab: COIN } })).toBe(
      'file',
    );
  });
});

describe('documents that are not open', () => {
  it('edits a scene, and a prefab that the active scene uses', async () => {
    expect(
      await onBoth(MENU, (agent) =>
        write(agent, 'scene_edit.batch', MENU, setString('Canvas/Title', 'Closed')),
      ),
    ).toBe('file');
    expect(await batch(COIN, { op: 'set', node: 'Coin/Icon', props: { scale: [3, 3, 1] } })).toBe('file');
    expect(
      await batch(LEVEL, { op: 'set', node: 'Canvas/World/BonusCoin/Icon', props: { active: false } }),
    ).toBe('messages');
  });

  it('creates a scene in a new folder', async () => {
    const document = 'db://assets/new/深/A.scene';
    await onBoth(document, (agent) => agent.call('scene_control.create', { document }));
    await open(document);
    expect(await apply(document, 'Canvas', menuSpec())).toBe('messages');
  });
});

describe('prefab mode', () => {
  beforeAll(async () => {
    await open(LEVEL);
    await open(ISLAND);
  });

  it("edits the prefab's own nodes", async () => {
    const route = await batch(
      ISLAND,
      { op: 'set', node: 'Island/Sign', props: { position: [5, 5, 0] } },
      { op: 'create', parent: 'Island', index: 0, spec: { name: 'Palm', template: 'Button' } },
    );
    expect(route).toBe('messages');
  });

  it('edits a nested instance through the file, and stays in prefab mode', async () => {
    expect(await batch(ISLAND, { op: 'set', node: 'Island/Row/Left', props: { active: false } })).toBe(
      'file',
    );
    expect(await creator.sim.request('scene', 'query-scene-mode')).toBe('prefab');
  });

  it('switches to the scene behind it for a write, and comes back', async () => {
    expect(await batch(LEVEL, { op: 'set', node: 'Canvas/Player', props: { position: [7, 7, 0] } })).toBe(
      'messages',
    );
    expect(await creator.sim.request('scene', 'query-scene-mode')).toBe('prefab');
  });
});
