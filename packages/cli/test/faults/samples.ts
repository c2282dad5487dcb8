import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import type { Agent } from '@test/agent';
import { batch } from '@test/documents';
import { crateFbx, knightGlb, knightGltf } from '@test/models';
import { expect } from 'vitest';
import { trueTypeFont } from './true-type';

/** One scene shows every 2D sample, and the other every 3D one. */
export const FLAT = 'db://assets/samples/Flat.scene';
export const SOLID = 'db://assets/samples/Solid.scene';
export const sampleUrl = (name: string) => `db://assets/samples/${name}`;

const uint32s = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** An array of doubles, as a binary FBX stores it. */
export function packedArray(count: number, packed: Buffer): Buffer {
  return Buffer.concat([Buffer.from('d'), uint32s(count, 1, packed.length), packed]);
}

function fbxValue(word: string): Buffer {
  if (!word.startsWith('"'))
    return Buffer.concat([Buffer.from('D'), Buffer.from(Float64Array.of(+word).buffer)]);
  const text = Buffer.from(word.slice(1, -1).split('::').reverse().join('\0\x01'));
  return Buffer.concat([Buffer.from('S'), uint32s(text.length), text]);
}

/** The binary form of an FBX that has one record a line. `arrays` takes the place of those with these names. */
export function binaryFbx(text: string, arrays: Record<string, Buffer> = {}): Buffer {
  const lines = text.trim().split(/\n+/).slice(1);
  const records = (start: number): Buffer => {
    let bytes = Buffer.alloc(0);
    for (let line = lines.shift(); line && line !== '}'; line = lines.shift()) {
      const [, name, words, opens] = /^(\w+): *(.*?) *(\{?)$/.exec(line);
      const numbers = words.startsWith('*') && lines.splice(0, 2)[0].slice(3).split(',').map(Number);
      const values = numbers
        ? [arrays[name] ?? packedArray(numbers.length, deflateSync(Float64Array.from(numbers)))]
        : (words.match(/"[^"]*"|[^, ]+/g) ?? []).map(fbxValue);
      const own = Buffer.concat([Buffer.of(name.length), Buffer.from(name), ...values]);
      const end = start + bytes.length + 12 + own.length;
      const inner = opens && !numbers ? records(end) : Buffer.alloc(0);
      const head = uint32s(end + inner.length, values.length, own.length - name.length - 1);
      bytes = Buffer.concat([bytes, head, own, inner]);
    }
    return Buffer.concat([bytes, Buffer.alloc(13)]);
  };
  return Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), uint32s(7400), records(27)]);
}

const xml = (body: string) => `<?xml version="1.0" encoding="UTF-8"?>\n${body}\n`;

function plistValue(value): string {
  if (typeof value === 'boolean') return `<${value}/>`;
  if (typeof value === 'number') return `<integer>${value}</integer>`;
  if (typeof value === 'string') return `<string>${value}</string>`;
  const entries = Object.entries(value).map(([key, member]) => `<key>${key}</key>\n${plistValue(member)}\n`);
  return `<dict>\n${entries.join('')}</dict>`;
}

const plist = (value: object) => xml(`<plist version="1.0">\n${plistValue(value)}\n</plist>`);

export function sheet(names: string[]): string {
  const frame = { frame: '{{0,0},{8,8}}', offset: '{0,0}', rotated: false, sourceSize: '{8,8}' };
  return plist({
    frames: Object.fromEntries(names.map((name) => [`${name}.png`, frame])),
    metadata: { format: 2, textureFileName: 'page.png' },
  });
}

export function tiledMap(side: number, data: string): string {
  const size = `width="${side}" height="${side}"`;
  return xml(`<map version="1.0" orientation="orthogonal" ${size} tilewidth="8" tileheight="8">
<tileset firstgid="1" source="Tiles.tsx"/>
<layer name="Ground" ${size}>
${data}
</layer>
<objectgroup name="Spawns">
<object id="1" x="4" y="4"/>
</objectgroup>
</map>`);
}

export const gzippedCells = (cells: Buffer) =>
  `<data encoding="base64" compression="gzip">${gzipSync(cells).toString('base64')}</data>`;

export function effect(header: string): string {
  return `CCEffect %{
${header}
}%
CCProgram vs %{
  #include "./common.chunk"
  vec4 vert() { return vec4(0.0); }
}%
CCProgram fs %{
  uniform Values { vec4 tint; };
  #if USE_TEXTURE
  uniform sampler2D mainTexture;
  #endif
  vec4 frag() { return tint; }
}%
`;
}

const TECHNIQUES = `  techniques:
  - name: opaque
    passes:
    - vert: vs:vert
      frag: fs:frag
      properties: &props
        tint: { value: [1, 1, 1, 1], editor: { type: color } }
        mainTexture: { value: white }
  - name: blended
    passes:
    - vert: vs:vert
      frag: fs:frag
      properties: *props`;

const FONT = [
  'info face="Digits" size=8',
  'common lineHeight=8 base=8 pages=1',
  'page id=0 file="page.png"',
  'chars count=2',
  'char id=49 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8',
  'char id=50 x=8 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8',
  'kerning first=49 second=50 amount=-1',
];

const GRAPH = {
  variables: { speed: 0, jump: 'trigger' },
  layers: [
    {
      states: {
        Idle: sampleUrl('Bob.anim'),
        Move: { motion: { blend: 'speed', motions: [[0, sampleUrl('Bob.anim')]] } },
        Hurt: { states: { Hit: sampleUrl('Bob.anim') } },
      },
      transitions: [
        { from: 'Entry', to: 'Idle' },
        { from: 'Idle', to: 'Move', when: ['speed > 0', 'jump'] },
        { from: 'Move', to: 'Hurt' },
      ],
    },
  ],
};

async function sampleFiles(): Promise<Record<string, string | Buffer>> {
  const [gltf, json] = [await knightGltf(), (value) => JSON.stringify(value, null, 2)];
  return {
    'Knight.glb': await knightGlb(),
    'Squire.gltf': gltf.text,
    'knight data.bin': gltf.data,
    'Crate.fbx': crateFbx(),
    'Chest.fbx': binaryFbx(crateFbx()),
    'Glow.effect': effect(TECHNIQUES),
    'common.chunk': '#define ONE 1.0\n',
    'Icons.plist': sheet(['coin', '金币']),
    'Sparks.plist': plist({ maxParticles: 10, particleLifespan: 1, textureFileName: 'page.png' }),
    'Digits.fnt': `${FONT.join('\n')}\n`,
    'Tags.fnt': xml(
      `<font>\n${FONT.map((line) => `<${line.replace(/=(-?\d+)/g, '="$1"')}/>\n`).join('')}</font>`,
    ),
    'Boxes.ttf': trueTypeFont(),
    'Tiles.tsx': xml(
      '<tileset name="Tiles" tilewidth="8" tileheight="8" tilecount="4" columns="2">\n<image source="page.png" width="16" height="16"/>\n</tileset>',
    ),
    'Field.tmx': tiledMap(2, '<data encoding="csv">\n1,2,\n0,1\n</data>'),
    'Cave.tmx': tiledMap(2, gzippedCells(uint32s(1, 2, 0, 1))),
    'Boy.json': json({
      skeleton: { spine: '3.8.99', width: 8, height: 8 },
      bones: [{ name: 'root' }],
      slots: [{ name: 'body', bone: 'root', attachment: 'body' }],
      skins: [{ name: 'default', attachments: { body: { body: { width: 8, height: 8 } } } }],
      animations: { run: {} },
    }),
    'Boy.atlas':
      '\npage.png\nsize: 16,16\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\nbody\n  rotate: false\n  xy: 0, 0\n  size: 8, 8\n  orig: 8, 8\n  offset: 0, 0\n  index: -1\n',
    'Hero_ske.json': json({ version: '5.5', armature: [{ name: 'Hero', animation: [{ name: 'walk' }] }] }),
    'Hero_tex.json': json({ imagePath: 'page.png', SubTexture: [{ name: 'body', width: 8, height: 8 }] }),
  };
}

/** Gives the project a small file of each format that the product reads, and two scenes that use them. */
export async function addSamples(agent: Pick<Agent, 'call' | 'ok'>, root: string): Promise<void> {
  const folder = join(root, 'assets/samples');
  mkdirSync(folder);
  for (const [name, content] of Object.entries(await sampleFiles()))
    writeFileSync(join(folder, name), content);
  copyFileSync(join(root, 'assets/textures/gem.png'), join(folder, 'page.png'));
  await agent.ok('asset_edit.refresh');
  const made = {
    'Packed.pac': {},
    'Glow.mtl': { effect: sampleUrl('Glow.effect'), tint: '#ff0000' },
    'Bob.anim': { tracks: [{ property: 'position', keys: [[0, [0, 1, 0]]] }] },
    'Hero.animgraph': GRAPH,
  };
  for (const [name, values] of Object.entries(made))
    await agent.ok('asset_edit.create', { asset: sampleUrl(name), values });

  const using = (component: string, field: string, name: string, more = {}) => ({
    name: name.replace(/\W.*/, ''),
    components: { [component]: { [field]: sampleUrl(name), ...more } },
  });
  const flat = [
    using('Sprite', 'spriteFrame', 'Icons.plist/coin'),
    using('ParticleSystem2D', 'file', 'Sparks.plist'),
    ...['Digits.fnt', 'Tags.fnt', 'Boxes.ttf'].map((name) => using('Label', 'font', name, { string: '12' })),
    ...['Field.tmx', 'Cave.tmx'].map((name) => using('TiledMap', 'tmxAsset', name)),
    using('sp.Skeleton', 'skeletonData', 'Boy.json'),
    using('dragonBones.ArmatureDisplay', 'dragonAsset', 'Hero_ske.json', {
      dragonAtlasAsset: sampleUrl('Hero_tex.json'),
    }),
  ];
  const solid = [
    ...['Knight.glb', 'Squire.gltf', 'Crate.fbx', 'Chest.fbx'].map((name) => ({ prefab: sampleUrl(name) })),
    {
      name: 'Glow',
      template: 'Cube',
      components: { MeshRenderer: { sharedMaterials: [sampleUrl('Glow.mtl')] } },
    },
    using('cc.animation.AnimationController', 'graph', 'Hero.animgraph'),
  ];
  for (const [document, template, parent, specs] of [
    [FLAT, '2d', 'Canvas', flat],
    [SOLID, '3d', undefined, solid],
  ] as const) {
    await agent.ok('scene_control.create', { document, template });
    const { body, text } = await batch(
      agent,
      document,
      ...specs.map((spec) => ({ op: 'create', parent, spec })),
    );
    expect(body.status, text).toBe('applied');
  }
}

export const sceneOf = (url: string) =>
  /\.(glb|gltf|bin|fbx|effect|chunk|mtl|animgraph)/.test(url) ? SOLID : FLAT;

/** The calls that read a sample. The writes come last, as they may mend its meta. */
export function readersOf(
  asset: string,
  content?: Buffer,
): [action: string, input: Record<string, unknown>][] {
  const document = sceneOf(asset);
  const copy = { asset: asset.replace(/\.\w+$/, '2$&'), base64: content?.toString('base64') };
  return [
    ...['info', 'dependencies'].map((name) => [`asset_query.${name}`, { asset }]),
    ...['check', 'size', 'overview'].map((name) => [`project_query.${name}`, {}]),
    ...['tree', 'stats', document === FLAT ? 'layout' : 'space'].map((name) => [
      `scene_query.${name}`,
      { document },
    ]),
    ['scene_query.picture', { document, size: 64 }],
    ...(content ? [['asset_edit.import', copy]] : []),
    ['asset_edit.refresh', {}],
  ];
}
