import { describe, expect, it } from 'vitest';
import { engineClass } from '../../src/classes';
import { classIdOfUuid } from '../../src/index';
import { addFiles, scratchProject } from '../scratch-project';

const HEAD = `import { _decorator, Component, Node, Label, Sprite, Prefab, Vec3, v2, Color, Enum, BitMask, CCInteger, CCString, EventHandler, UITransform, sp } from 'cc';
const { ccclass, property, type, integer, serializable, editable, requireComponent, disallowMultiple } = _decorator;\n`;

function read(files: Record<string, string>, name = 'Hero') {
  const project = scratchProject(
    Object.fromEntries(Object.entries(files).map(([file, text]) => [file, HEAD + text])),
  );
  const [info] = project.classes.find(name);
  if (!info) throw new Error(`no class ${name}`);
  const own = Object.entries(info.fields).filter(([field]) => !engineClass('cc.Component')?.fields[field]);
  return { project, info, fields: Object.fromEntries(own) };
}

const hero = (body: string, before = '') => ({
  'Hero.ts': `${before}\n@ccclass('Hero') export class Hero extends Component { ${body} }`,
});

describe('script reading', () => {
  it.each([
    ['@property a = 1.5', { type: 'number', default: 1.5 }],
    ['@property() a = -(2 + 3) * 2', { type: 'number', default: -10 }],
    ["@property({ tooltip: 'x' }) a = `hi`", { type: 'string', default: 'hi' }],
    ['@property(CCInteger) a = 3', { type: 'integer', default: 3 }],
    ['@integer a = 3', { type: 'integer', default: 3 }],
    ['@property(Node) a: Node = null!', { type: 'cc.Node', default: null }],
    ['@type(Label) a!: Label', { type: 'cc.Label' }],
    ['@property a: Prefab | null = null', { type: 'cc.Prefab', default: null }],
    ['@property(sp.Skeleton) a = null', { type: 'sp.Skeleton', default: null }],
    ['@property([Node]) a = []', { type: 'cc.Node', array: true, default: [] }],
    ['@property({ type: Node }) a: Node[] = []', { type: 'cc.Node', array: true, default: [] }],
    ["@property({ type: [CCString] }) a = ['x']", { type: 'string', array: true, default: ['x'] }],
    ['@property a: Array<number> = []', { type: 'number', array: true, default: [] }],
    ['@property([EventHandler]) a = []', { type: 'cc.ClickEvent', array: true, default: [] }],
    ['@property a = new Vec3(1, 2)', { type: 'cc.Vec3', default: { __type__: 'cc.Vec3', x: 1, y: 2, z: 0 } }],
    ['@property a = v2()', { type: 'cc.Vec2', default: { __type__: 'cc.Vec2', x: 0, y: 0 } }],
    [
      '@property a = Color.RED.clone()',
      { type: 'cc.Color', default: { __type__: 'cc.Color', r: 255, g: 0, b: 0, a: 255 } },
    ],
    [
      "@property a = new Color('#010203')",
      { type: 'cc.Color', default: { __type__: 'cc.Color', r: 1, g: 2, b: 3, a: 255 } },
    ],
    [
      '@property({ type: Sprite.Type }) a = Sprite.Type.SLICED',
      { type: 'enum', enum: 'Sprite.Type', default: 1 },
    ],
    ['@property a: number = compute()', { type: 'number' }],
    ['@property a = 1; constructor() { super(); this.a = 2 }', { type: 'number' }],
    ['@serializable a = true', { type: 'boolean', default: true }],
    ['@property({ serializable: false }) a = 1', undefined],
    ['@editable a = 1', undefined],
    ['a = 1', undefined],
    ['@property static a = 1', undefined],
  ])('%s', (source, expected) => {
    expect(read(hero(source)).fields.a).toEqual(expected);
  });

  it('follows enums and constants through re-exports and namespaces', () => {
    const { project, fields } = read({
      ...hero(
        '@property({ type: Enum(Kit.Mode) }) mode = Kit.Mode.Run; @property({ type: Auto }) auto = Auto.B; @type(Mask) mask = 3',
        "import { Kit } from './lib'; const Auto = Enum({ A: -1, B: -1 }); const Mask = BitMask({ X: 1, Y: 1 << 1 });",
      ),
      'lib/index.ts': "export * from './index'; export * from '../modes';",
      'modes.ts':
        'const FIRST = 4; export namespace Kit { export enum Mode { Idle = FIRST, Run, Both = Idle | 8 } }',
    });
    expect([fields.mode?.default, fields.auto?.default, fields.mask?.type]).toEqual([5, 1, 'bitmask']);
    expect(project.classes.enumOf(fields.mode?.enum ?? '')).toEqual({ Idle: 4, Run: 5, Both: 12 });
  });

  it('keeps the enums of two classes with one name apart', () => {
    const script = (members: string) =>
      `${HEAD}enum Mode { ${members} } @ccclass('Hero') class Hero extends Component { @type(Enum(Mode)) mode = 0 }`;
    const { classes } = scratchProject({
      'a/Hero.ts': script('Walk, Run'),
      'b/Hero.ts': script('Fly, Walk'),
    });
    expect(classes.find('Hero').map(({ fields }) => classes.enumOf(fields.mode?.enum ?? ''))).toEqual([
      { Walk: 0, Run: 1 },
      { Fly: 0, Walk: 1 },
    ]);
  });

  it('inherits fields, methods and rules across files, and sees a change to the base', () => {
    const base = (speed: number) =>
      `@ccclass('Actor') @requireComponent(UITransform) @disallowMultiple export default class Actor extends Component { @property speed = ${speed}; walk() {} }`;
    const { project, info, fields } = read({
      'core/Actor.ts': base(1),
      'Hero.ts':
        "import Base from 'db://assets/core/Actor'; @ccclass('Hero') @requireComponent([Sprite]) export class Hero extends Base { @property hp = 2; onTap = () => {}; jump() {} static make() {} }",
    });
    const actor = classIdOfUuid(project.assets.byUrl('db://assets/core/Actor.ts')?.uuid ?? '');
    expect(Object.keys(fields)).toEqual(['speed', 'hp']);
    expect(info).toMatchObject({
      extends: actor,
      disallowMultiple: actor,
      requires: ['cc.UITransform', 'cc.Sprite'],
    });
    expect(info.script).toMatchObject({ methods: ['walk', 'onTap', 'jump'], complete: true });
    expect([project.classes.isA(info.id, actor), project.classes.isA(info.id, 'cc.Component')]).toEqual([
      true,
      true,
    ]);
    addFiles(project, { 'core/Actor.ts': HEAD + base(9) }, true);
    expect(project.classes.byId(info.id)?.fields.speed?.default).toBe(9);
  });

  it('reads data classes, also one that holds itself', () => {
    const data = "@ccclass('Wave') class Wave { @property count = 3; @property([Wave]) next: Wave[] = [] }";
    const { project, fields } = read(
      hero('@property(Wave) first = new Wave(); @property(Hero) friend = null', data),
    );
    expect(fields.first).toEqual({ type: 'Wave', default: { __type__: 'Wave', count: 3, next: [] } });
    expect(project.classes.byId('Wave')).toMatchObject({
      kind: 'object',
      fields: { next: { type: 'Wave', array: true } },
    });
    expect(project.classes.byId(fields.friend?.type ?? '')?.name).toBe('Hero');
  });

  it('tells an accessor that stores its value from one that changes it', () => {
    const { info, fields } = read(
      hero(`@type(Label) get label() { return this._label } set label(value) { this._label = value; this.draw() }
        @property({ range: [0, 9] }) get hp() { return this._hp } set hp(value) { this._hp = Math.max(0, value) }
        @property get total() { return this._hp * 2 }
        @property private _label = null; @serializable _hp = 1`),
    );
    expect(Object.keys(fields)).toEqual(['_label', '_hp']);
    expect(fields._label?.type).toBe('cc.Label');
    expect(info.props.label).toMatchObject({ field: '_label' });
    expect(info.props.hp).toEqual({ type: 'number', reads: '_hp', writes: ['_hp'], min: 0, max: 9 });
    expect(info.props.total?.readonly).toBe(true);
  });

  it.each([
    [
      'a package',
      "import { View } from 'kit'; @ccclass('Hero') export class Hero extends View { @property a = 1 }",
    ],
    ['a mixin', "@ccclass('Hero') export class Hero extends Eventful(Component) { @property a = 1 }"],
    ['itself', "@ccclass('Hero') export class Hero extends Hero { @property a = 1 }"],
    ['a syntax error', "@ccclass('Hero') export class Hero extends Component { if ( }"],
  ])('keeps a component whose base is behind %s, and says that it is incomplete', (_cause, text) => {
    expect(read({ 'Hero.ts': text }).info).toMatchObject({ kind: 'component', script: { complete: false } });
  });

  it('takes a BOM, CRLF and renamed decorators, and runs nothing', () => {
    const text =
      "\uFEFFimport * as cc from 'cc';\r\nthrow new Error('ran');\r\nconst { property: p } = cc._decorator;\r\n@cc._decorator.ccclass\r\nexport class X extends cc.Component {\r\n@p 速度 = 2;\r\n}";
    expect(scratchProject({ 'Ship.ts': text }).classes.find('Ship')[0]?.fields.速度).toEqual({
      type: 'number',
      default: 2,
    });
  });
});
