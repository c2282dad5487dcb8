import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findAction } from '@cocos-mcp/contract';
import { type Served, serve } from '@test/serve';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { callPrepared, exampleOf, PROJECT_ACTIONS } from './examples';
import { differing, type Files, filesOf, restore, withoutNewIds } from './files';
import { PATIENCE, SOAK } from './size';
import { COIN, MENU, WRITES } from './writes';

/** Files are handled as Latin-1, so these are bytes. */
const BOM = '\xEF\xBB\xBF';
const GBK = '\xB9\xD8\xBF\xA8';
const indented = (indent) => (text) => JSON.stringify(JSON.parse(text), null, indent);
const crlf = (text) => text.replaceAll('\n', '\r\n');
const FORMS = {
  'a BOM': (text) => BOM + text,
  CRLF: crlf,
  tabs: indented('\t'),
  'one line': indented(0),
  'a BOM, CRLF and four spaces': (text) => BOM + crlf(`${indented(4)(text)}\n`),
};
const isCocosJson = (name: string) => /\.(scene|prefab|meta)$|^(settings\/.*|package)\.json$/.test(name);
const READS = PROJECT_ACTIONS.filter(
  ({ name, effect, needsEditor }) => effect === 'read' && !needsEditor && (SOAK || !/diagnostics/.test(name)),
);
const EDITS = [
  ...['edit a scene', 'edit a prefab', 'configure an image', 'replace an image', 'change settings'].map(
    (name) => WRITES[name],
  ),
  { action: 'asset_edit.move', input: { asset: COIN, to: 'db://assets/prefabs/Penny.prefab' } },
];

let served: Served;
let clean: Files;

beforeAll(async () => {
  served = await serve();
  const settings = { formatVersion: 1, projectId: served.projectId, permissions: { build: false } };
  writeFileSync(join(served.root, 'settings/cocos-mcp.json'), JSON.stringify(settings, null, 2));
  clean = filesOf(served.root);
});
afterEach(() => restore(served.root, clean));
afterAll(() => served.close());

const send = ({ action, input }) => callPrepared(served, findAction(action), input);

function inForm(files: Files, form): Files {
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, isCocosJson(name) ? form(text) : text]),
  );
}

async function observe(files: Files) {
  restore(served.root, files);
  const replies = {};
  for (const action of READS) replies[action.name] = await served.call(action.name, exampleOf(action));
  const edited = [];
  for (const edit of EDITS) {
    expect((await send(edit)).body.status, edit.action).toBe('applied');
    edited.push(withoutNewIds(filesOf(served.root), clean));
    restore(served.root, files);
  }
  return { replies, edited };
}

describe('scenes, prefabs, metas and settings', () => {
  let usual: Awaited<ReturnType<typeof observe>>;
  beforeAll(async () => {
    usual = await observe(clean);
  }, PATIENCE);

  it.each(Object.entries(FORMS))(
    'with %s give the same replies, and keep that form when edited',
    async (_name, form) => {
      const { replies, edited } = await observe(inForm(clean, form));
      expect(replies).toEqual(usual.replies);
      for (const [index, files] of edited.entries()) {
        expect(differing(files, inForm(usual.edited[index], form)), EDITS[index].action).toEqual([]);
      }
    },
  );
});

describe('a slip of the hand', () => {
  const change = (name: string, from: string, to: string) =>
    writeFileSync(join(served.root, name), clean[name].replace(from, to), 'latin1');

  it('in a scene is named with its line', async () => {
    change('assets/scenes/Menu.scene', '"_objFlags": 0', '"_objFlags": NaN');
    const { text } = await served.call('scene_query.tree', { document: MENU });
    expect(text).toContain('Menu.scene is not valid JSON at line 5');
  });

  it('in a script is named as the reason why its class has no properties', async () => {
    change('assets/scripts/PlayerStats.ts', 'reach = 48', 'reach = = 48');
    const { incomplete } = await served.ok('scene_query.describe_class', { class: 'PlayerStats' });
    expect(incomplete).toMatch(/syntax error.*11/);
  });

  it.each([
    ['"build"', '"Builds"'],
    ['"permissions"', '"permission"'],
  ])('in the permissions grants nothing: %s as %s', async (right, wrong) => {
    change('settings/cocos-mcp.json', right, wrong);
    expect((await served.call('project_query.info')).body.error).toMatchObject({
      code: 'PROJECT_REFUSED',
      message: expect.stringContaining(`should be spelt ${right}`),
    });
    restore(served.root, clean);
    await served.ok('system_control.wait_for_project');
  });
});

describe('a file that is not UTF-8', () => {
  /** Puts GBK text into a JSON file, as an editor on Chinese Windows would. */
  function spoil(name: string) {
    const path = join(served.root, name);
    writeFileSync(path, readFileSync(path, 'latin1').replace('{', `{"note": "${GBK}",`), 'latin1');
    return filesOf(served.root);
  }

  it.each([
    ['assets/scenes/Menu.scene', WRITES['edit a scene']],
    ['assets/prefabs/Coin.prefab', WRITES['edit a prefab']],
    ['assets/textures/gem.png.meta', WRITES['configure an image']],
    ['settings/v2/packages/project.json', WRITES['change settings']],
  ])('is named and left alone by an edit: %s', async (name, edit) => {
    const before = spoil(name);
    expect((await send(edit)).body).toMatchObject({
      error: { code: 'UNREADABLE_FILE', message: expect.stringMatching(/not UTF-8.*line [12] /) },
    });
    expect(differing(before, filesOf(served.root))).toEqual([]);
  });

  it('is named and left alone when it is a material', async () => {
    const asset = 'db://assets/A.mtl';
    await served.ok('asset_edit.create', { asset, values: { effect: 'standard' } });
    const before = spoil('assets/A.mtl');
    const { text } = await send({
      action: 'asset_edit.configure',
      input: { asset, values: { mainColor: '#123456' } },
    });
    expect(text).toContain('not UTF-8');
    expect(differing(before, filesOf(served.root))).toEqual([]);
  });

  it('keeps its bytes in a copy, a rename and a new import', async () => {
    for (const name of [
      'scenes/Menu.scene',
      'scenes/Menu.scene.meta',
      'prefabs/Coin.prefab',
      'textures/gem.png.meta',
    ])
      spoil(`assets/${name}`);
    const copy = { action: 'asset_edit.copy', input: { asset: MENU, to: 'db://assets/Copy.scene' } };
    for (const write of [copy, EDITS.at(-1)]) expect((await send(write)).body.status).toBe('applied');
    await send(WRITES['replace an image']);
    const files = filesOf(served.root);
    for (const name of ['Copy.scene', 'Copy.scene.meta', 'prefabs/Penny.prefab', 'textures/gem.png.meta'])
      expect(files[`assets/${name}`], name).toContain(GBK);
  });

  it('is refused as a playtest, and as the arguments of a call', async () => {
    const path = join(served.root, 'gbk.json');
    writeFileSync(path, `{"asset": "db://assets/a.txt", "content": "${GBK}"}`, 'latin1');
    for (const command of [
      ['playtest', path],
      ['call', 'asset_edit.create', `@${path}`],
    ]) {
      const { code, stderr } = await served.home.run(command);
      expect([code > 0, stderr]).toEqual([true, expect.stringMatching(/utf-8/i)]);
    }
  });

  it('is not mistaken for one when it holds U+FFFD itself', async () => {
    const set = (string) => ({ op: 'set', node: 'Canvas/Title', components: { Label: { string } } });
    for (const string of ['\uFFFD', '\uFFFD 关卡']) {
      const { body } = await send({
        action: 'scene_edit.batch',
        input: { document: MENU, ops: [set(string)] },
      });
      expect(body.status).toBe('applied');
    }
  });
});
