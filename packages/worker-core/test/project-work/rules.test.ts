import { renameSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkFolder } from '@cocos-mcp/worker-core';
import { copyFixture } from '@test/projects';
import { expect, it } from 'vitest';
import { add, atStart, component, editScene, HEAD, read, replace, switchOff } from './faults';

const MENU = 'scripts/Menu.ts';
const LFS = 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n';
const effect = (frag) =>
  `CCEffect %{\n techniques:\n - passes:\n   - vert: general-vs:vert\n     frag: ${frag}\n}%\nCCProgram fs %{ vec4 frag() {} }%`;
const sheet = (frame) =>
  `<plist><dict><key>frames</key><dict><key>${frame}.png</key><dict><key>frame</key><string>{{0,0},{8,8}}</string><key>sourceSize</key><string>{8,8}</string></dict></dict>
  <key>metadata</key><dict><key>format</key><integer>2</integer><key>textureFileName</key><string>export/coin.png</string></dict></dict></plist>`;
const frames = { a1b2c: { importer: 'sprite-frame', name: 'idle', userData: {} } };
const overwrite = (root, name, text) => writeFileSync(join(root, 'assets', name), text);
const useAsMascot = (root, uuid) =>
  editScene(root, 'Menu', (first) => first('mascotFrames').mascotFrames.push({ __uuid__: uuid }));

/** Each problem as `kind: part of its message and cure`, with a `?` after the kind of a warning. */
const FAULTS = {
  'a renamed property': [
    (root) => replace(root, MENU, /helpPanel/g, 'helpBox'),
    'orphaned_value?: If it became helpBox',
  ],
  'a class in Chinese that is not imported': [
    (root) => {
      add(root, '玩家.ts', component('玩家'));
      atStart(root, 'console.log(玩家);');
    },
    'script_error: Import it from "db://assets/玩家.ts"',
  ],
  'an import of a script in Chinese by its name alone': [
    (root) => add(root, 'a.ts', "import '玩家';"),
    'script_error: A script of the project needs a path',
  ],
  "a glTF's missing image in Chinese": [
    (root) => add(root, 'a.gltf', '{"asset":{"version":"2.0"},"images":[{"uri":"%E5%9B%BE.png"}]}'),
    'broken_asset?: It names 图.png',
  ],
  'a renamed field of a data class': [
    (root) => replace(root, 'scripts/Milestone.ts', 'message', 'text'),
    'orphaned_value?: became text',
  ],
  'a property that lost its decorator': [
    (root) => replace(root, MENU, '@property(Label)', ''),
    'orphaned_value?: Put @property',
  ],
  'a property of another class': [
    (root) => replace(root, MENU, '@property(Label)', '@property(Node)'),
    'wrong_value: holds a Label, and is declared as Node',
  ],
  'a list of another class': [
    (root) => replace(root, MENU, '([SpriteFrame])', '([Sprite])'),
    'wrong_value: holds a SpriteFrame',
  ],
  'an empty property that the start needs': [
    (root) => {
      atStart(root, 'this.hide();\n}\nhide() {\nthis.helpPanel!.active = false;');
      editScene(root, 'Menu', (first) => Object.assign(first('helpPanel'), { helpPanel: null }));
    },
    'unset_property: helpPanel is empty',
  ],
  'a component that the start needs': [
    (root) => atStart(root, "const label = this.getComponent(Label);\nlabel.string = '';"),
    'missing_component: Canvas has no Label',
  ],
  'a child that the start needs': [
    (root) => atStart(root, "this.node.getChildByName('Buttons').getChildByName('Quit').active = false;"),
    'broken_name: Canvas/Buttons has no "Quit"',
  ],
  'a child that the script passes on without a test': [
    (root) => atStart(root, "console.log(this.node.getChildByName('Quit'));"),
    'broken_name?: Canvas has no "Quit"',
  ],
  'a child that the start needs, though other code tests for it': [
    (root) =>
      atStart(
        root,
        "this.node.getChildByName('Quit').destroy();\nthis.node.getChildByName('Quit')?.destroy();",
      ),
    'broken_name: Canvas has no "Quit"',
  ],
  'a forgotten import in TypeScript with a name in capitals': [
    (root) => add(root, 'A.TS', 'export const start = (target: object) => tween(target);'),
    'script_error: Import it from "cc"',
  ],
  'a path that no scene has': [
    (root) => atStart(root, "find('Canvas/Titel');"),
    'broken_name?: "Canvas/Titel"',
  ],
  'a syntax error that the parser gets over': [
    (root) => replace(root, MENU, 'this.tipIndex += 1', 'this.tipIndex 1'),
    'script_error: does not compile',
  ],
  'merge markers in a script': [
    (root) => replace(root, MENU, '\n', '\n<<<<<<< HEAD\n'),
    'script_error: Finish the merge',
  ],
  'an import of a script that has moved': [
    (root) => replace(root, 'scripts/Level.ts', "'./Hud'", "'../Hud'"),
    'script_error: Import it from db://assets/scripts/Hud.ts',
  ],
  'an import of JavaScript by its folder, in JavaScript': [
    (root) => [add(root, 'lib/index.js', ''), add(root, 'a.js', "import './lib';")],
    'script_error?: Import it from db://assets/lib/index.js',
  ],
  'an import of JavaScript by its folder': [
    (root) => [add(root, 'lib/index.js', ''), add(root, 'a.ts', "import './lib';")],
    'script_error?: Import it from db://assets/lib/index.js',
  ],
  'an import in another letter case': [
    (root) => replace(root, 'scripts/Level.ts', "'./Hud'", "'./hud'"),
    'script_error?: differs in letter case',
  ],
  'an import of a name that is not exported': [
    (root) => replace(root, 'scripts/Hud.ts', 'export class', 'export default class'),
    'script_error: does not export Hud',
  ],
  'a name of Creator 2': [
    (root) => atStart(root, 'moveTo(1, 2, 3);', 'moveTo'),
    'script_error: "cc" does not export moveTo',
  ],
  'a package that is not there': [
    (root) => add(root, 'a.ts', "import gsap from 'gsap';\ngsap.to();"),
    'script_error: the package "gsap"',
  ],
  'a forgotten import': [
    (root) => atStart(root, 'tween(this.node).start();'),
    'script_error: Import it from "cc"',
  ],
  'a misspelt local': [
    (root) => replace(root, MENU, 'loadScene(scene)', 'loadScene(scen)'),
    'script_error?: scen is neither',
  ],
  'a renamed method of its own': [
    (root) => replace(root, 'scripts/Level.ts', 'private toast(', 'private tell('),
    'script_error: Level has no member toast',
  ],
  "a renamed method of another's": [
    (root) =>
      atStart(root, 'this.spin.halt();\n}\n@property(Spin) spin = null;\nother() {') ??
      replace(root, MENU, /^/, "import { Spin } from './Spin';"),
    'script_error?: Spin has no member halt',
    'unset_property: spin is empty',
  ],
  'components that type each other': [
    (root) => {
      add(root, 'A.ts', component('A', '@property(B) b = null;', "import { B } from './B';\n"));
      add(root, 'B.ts', component('B', '@property(A) a = null;', "import { A } from './A';\n"));
    },
    'script_error: A is still undefined',
  ],
  'a base class that imports its heir': [
    (root) =>
      replace(
        root,
        'scripts/Actor.ts',
        /$/,
        "import { Player } from './Player';\nexport const make = () => new Player();",
      ),
    'script_error: as a base class',
  ],
  'two components in a script': [
    (root) => replace(root, MENU, /$/, "@ccclass('Extra')\nclass Extra extends Component {}"),
    'script_error: second component',
  ],
  'two classes of one name': [
    (root) => add(root, 'Old.ts', component('Spin')),
    'repeated_class: Spin.ts',
    'repeated_class: Old.ts',
  ],
  'a module that components need': [
    (root) => switchOff(root, 'ui'),
    'missing_module?: ProgressBar',
    ...Array(3).fill('missing_module: Switch ui on'),
  ],
  'a module that a script needs as it loads': [
    (root) => add(root, 'a.ts', "import { sp } from 'cc';\nexport const kind = sp.Skeleton;"),
    'missing_module: spine',
  ],
  'shifted ids in the globals': [
    (root) =>
      editScene(root, 'Menu', (first) =>
        Object.assign(first('cc.SceneGlobals'), { ambient: first('cc.SceneGlobals')._skybox }),
      ),
    'bad_reference: cc.SkyboxInfo where a cc.AmbientInfo belongs',
  ],
  'a link to another component': [
    (root) =>
      editScene(root, 'Menu', (first) =>
        Object.assign(first('cc.Canvas'), { _cameraComponent: first('Title')._components[1] }),
      ),
    'bad_reference: cc.Label where a cc.Camera belongs',
  ],
  'a node with two parents': [
    (root) => editScene(root, 'Menu', (first) => Object.assign(first('Title'), { _parent: { __id__: 1 } })),
    'bad_reference: link back to the parent',
  ],
  'a renderer without its UITransform': [
    (root) => editScene(root, 'Menu', (first) => first('Title')._components.shift()),
    'missing_component: Label needs a UITransform',
  ],
  'an LFS pointer for an image': [
    (root) => overwrite(root, 'textures/coin.png', LFS),
    'broken_asset: git lfs pull',
  ],
  'a web page for an image': [
    (root) => overwrite(root, 'textures/coin.png', '<html>404</html>'),
    'broken_asset: no .png file',
  ],
  'a renamed method behind a question mark': [
    (root) => replace(root, 'scripts/Hud.ts', 'show(', 'draw('),
    'script_error?: Hud has no member show',
  ],
  'half an image': [
    (root) => truncateSync(join(root, 'assets/textures/coin.png'), 100),
    'broken_asset: cut short',
  ],
  'a local of another method': [
    (root) => replace(root, 'scripts/Level.ts', /const coin = inst.*/, ''),
    'script_error?: coin is neither',
  ],
  'broken data': [
    (root) => overwrite(root, 'resources/credits.json', '{"a":1 "b":2}'),
    'broken_asset: not valid JSON',
  ],
  'a sheet without its image': [
    (root) =>
      add(root, 'textures/a.plist', sheet('idle'), { textureUuid: `${crypto.randomUUID()}@6c48a` }, frames),
    'broken_asset: Its image',
  ],
  'a sheet without a used frame': [
    (root) => useAsMascot(root, `${add(root, 'textures/a.plist', sheet('walk'), {}, frames)}@a1b2c`),
    'broken_asset: the frame idle',
  ],
  'an effect without its program': [
    (root) => add(root, 'a.effect', effect('glow-fs:frag')),
    'broken_asset: the program glow-fs',
  ],
  'a map without its tiles': [
    (root) => add(root, 'a.tmx', '<map><image source="tiles.png"/></map>'),
    'broken_asset: tiles.png',
  ],
  'an invented bundle configuration': [
    (root) => add(root, 'dlc', null, { isBundle: true, bundleConfigID: 'mine' }),
    'broken_asset?: "mine"',
  ],
  'an atlas with no room': [
    (root) => add(root, 'textures/a.pac', '{}', { maxWidth: -5 }),
    'broken_asset: maxWidth is -5',
  ],
  'a load path with an extension': [
    (root) => replace(root, 'scripts/Level.ts', "'Toast'", "'Toast.prefab'"),
    'broken_name: Load "Toast"',
  ],
  'a load path of another class': [
    (root) => replace(root, 'scripts/Level.ts', "'Toast'", "'credits'"),
    'broken_name: No Prefab in resources',
  ],
  'a scene in a constant': [
    (root) =>
      replace(
        root,
        'scripts/Level.ts',
        /(@ccclass.*)'Menu'/s,
        "enum Scenes { First = 'Title' }\n$1Scenes.First",
      ),
    'broken_name: No scene is named "Title"',
  ],
  'a scene in the data of a click': [
    (root) =>
      ['', '.meta'].map((end) =>
        renameSync(...['Level', 'Stage'].map((name) => join(root, `assets/scenes/${name}.scene${end}`))),
      ),
    'broken_name: Name one of Menu, Stage',
  ],
  'settings with merge markers': [
    (root) => overwrite(root, '../settings/v2/packages/project.json', '<<<<<<< HEAD\n'),
    'unreadable: merge markers',
  ],
};

const HARMLESS = {
  'a property that was removed': (root) =>
    editScene(root, 'Menu', (first) => Object.assign(first('tips'), { hints: ['old'] })),
  'an empty property that the script tests': (root) =>
    editScene(root, 'Menu', (first) => Object.assign(first('helpPanel'), { helpPanel: null })),
  'a child that the script makes': (root) =>
    atStart(root, "this.node.addChild(new Node('Fx'));\nthis.node.getChildByName('Fx').active = true;"),
  'children that the script can do without': (root) =>
    atStart(
      root,
      `this.node.getChildByName('Quit')?.getComponent(Label)?.destroy();
      const logo = this.node.getChildByPath('Title/Logo');
      if (logo) logo.active = true;`,
    ),
  'an empty property behind a question mark or a test at the start': (root) => {
    atStart(
      root,
      'this.helpPanel?.parent.destroy();\nif (!this.helpPanel) return;\nthis.helpPanel.destroy();',
    );
    editScene(root, 'Menu', (first) => Object.assign(first('helpPanel'), { helpPanel: null }));
  },
  'a component that the script adds': (root) =>
    atStart(root, "this.addComponent(Label);\nthis.getComponent(Label).string = '';"),
  'a path with a fallback': (root) =>
    atStart(root, "(find('Canvas/Old') ?? find('Canvas/Title')).active = true;"),
  'an import of a type that is gone': (root) =>
    add(root, 'a.ts', "import { Gone } from './gone';\nexport let a: Gone;"),
  'a circle of imports for later use': (root) => {
    add(root, 'A.ts', component('A', '@property(B) b = null;', "import { B } from './B';\n"));
    add(root, 'B.ts', component('B', 'start() { this.node.emit(A); }', "import { A } from './A';\n"));
  },
  'a global with the name of an export': (root) =>
    add(root, 'a.ts', `${HEAD}(window as any).tween = 1;\nconsole.log(tween);`),
  ...Object.fromEntries(
    [
      ['b.ts', "Object.defineProperty(globalThis, 'Hud', { value: {} });"],
      ['b.ts', 'Object.assign(window, { Hud: {} });'],
      ['b.d.ts', 'export {};\ndeclare global { namespace Hud { const size: number } }'],
    ].map(([name, text]) => [
      `a global with the name of a script's class, from ${text}`,
      (root) => {
        add(root, 'a.ts', 'export const size = () => Hud.size;');
        add(root, name, text);
      },
    ]),
  ),
  'an object of the class that its field starts as, whatever the decorator says': (root) => {
    add(
      root,
      'Box.ts',
      `${HEAD}@ccclass('Box')\nexport class Box {}\n@ccclass('Edge')\nexport class Edge {}`,
    );
    replace(root, MENU, '  play(', '  @property(Edge) box = new Box(0);\n  play(');
    replace(root, MENU, /^/, "import { Box, Edge } from '../Box';\n");
    editScene(root, 'Menu', (first) => Object.assign(first('tips'), { box: { __type__: 'Box' } }));
  },
  "an SDK's global": (root) => add(root, 'a.ts', "if (typeof ads !== 'undefined') ads.show(wx, document);"),
  'globals in Chinese and with a dollar sign': (root) => {
    add(root, 'a.ts', 'window.配置 = {};\nexport const all = [配置, 广告, sdk$, $pay];');
    add(root, 'sdk.d.ts', 'declare const 广告: any;\ndeclare global { const sdk$: any; const $pay: any; }');
  },
  'a component in Chinese that the script adds': (root) => {
    add(root, '玩家.ts', component('玩家'));
    atStart(root, 'this.addComponent(玩家);\nthis.getComponent(玩家).enabled = false;');
    replace(root, MENU, /^/, "import { 玩家 } from '../玩家';\n");
  },
  'a component that the script adds through a namespace in Chinese': (root) => {
    add(root, '玩家.ts', component('玩家'));
    atStart(root, "this.addComponent<角色.玩家>(角色.玩家);\nthis.getComponent('玩家').enabled = false;");
    replace(root, MENU, /^/, "import * as 角色 from '../玩家';\n");
  },
  'a method that is tested for on a variable in Chinese': (root) =>
    add(root, 'A.ts', component('A', 'start() { const 自己 = this; if (自己.跳) this.跳(); }')),
  'a method that is added to a class in Chinese': (root) =>
    add(
      root,
      '玩家.ts',
      `${component('玩家', 'start() { this.跳(); }')}export interface 玩家 { 跳(): void }`,
    ),
  'a scene in a local': (root) =>
    add(
      root,
      'a.ts',
      "import { director } from 'cc';\nconst name = 'x';\nexport const go = (name) => director.loadScene(name);",
    ),
  'a path that is completed later': (root) => replace(root, 'scripts/Level.ts', "'Toast'", "'To' + message"),
  'the meta of an empty folder that Git left out': (root) =>
    overwrite(root, 'old.meta', read(root, 'scenes.meta')),
  'a module that a script tests for': (root) =>
    add(root, 'a.ts', "import { sp } from 'cc';\nexport const has = sp !== undefined;"),
  'a list of modules from before 2d and animation were among them': (root) =>
    overwrite(
      root,
      '../settings/v2/packages/engine.json',
      JSON.stringify({
        __version__: '1.0.3',
        modules: { cache: {}, includeModules: ['base', 'ui', 'tween'] },
      }),
    ),
  'an empty row of handlers': (root) =>
    editScene(root, 'Menu', (first) => Object.assign(first('cc.ClickEvent'), { target: null, handler: '' })),
  JSON5: (root) => overwrite(root, 'resources/credits.json', "{a: 'b', /* c */}"),
  'a whole effect, and a whole sheet that names a folder and has its image beside it': (root) => {
    add(root, 'a.effect', effect('fs:frag'));
    useAsMascot(root, `${add(root, 'textures/a.plist', sheet('idle'), {}, frames)}@a1b2c`);
  },
  'a script with CRLF and a byte order mark': (root) =>
    overwrite(root, MENU, `\uFEFF${read(root, MENU).replaceAll('\n', '\r\n')}`),
};

function problemsAfter(change) {
  const root = copyFixture();
  change(root);
  // The folders that the tests add have no metas.
  return checkFolder(root).problems.filter(({ kind }) => kind !== 'missing_meta');
}

it.each(Object.entries(FAULTS))('finds %s, and nothing else', (_, [change, ...expected]) => {
  const lines = problemsAfter(change).map(({ kind, severity, message, cure }) => [
    kind + (severity ? '?' : ''),
    `${message} ${cure}`,
  ]);
  const wanted = expected
    .map((line) => line.split(/: (.*)/, 2))
    .map(([kind, part]) => [kind, expect.stringContaining(part)]);
  expect(lines).toEqual(expect.arrayContaining(wanted));
  expect(lines).toHaveLength(wanted.length);
});

it.each(Object.entries(HARMLESS))('says nothing of %s', (_, change) => {
  expect(problemsAfter(change)).toEqual([]);
});
