import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeFile, reportOf } from '@cocos-mcp/project-model/compare';
import { fileOf } from '@test/documents';
import { FIXTURE, hasCorpus } from '@test/projects';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { change, MENU } from '../prefabs/support';
import { faultsOf } from '../support/well-formed';
import { create, named, realMerges, setOn, workshop } from './support';

const shop = workshop();
const NONE = Buffer.alloc(0);
/** Comparing buffers member by member is slow. */
const asText = ({ content, conflicts }) => ({ content: content.toString('latin1'), conflicts });
const mapped = (files, map) =>
  Object.fromEntries(Object.entries(files).map(([side, bytes]) => [side, Buffer.from(map(String(bytes)))]));

function edited(text: string, change): string {
  const elements = JSON.parse(text);
  change(elements);
  return JSON.stringify(elements, null, 2);
}

/** Gives the Canvas a value of objects that each hold the next. The last holds `end`. */
const withChain = (text: string, length: number, end: number) =>
  edited(text, (elements) => {
    elements[2].chain = { __id__: elements.length };
    for (let left = length - 1; left >= 0; left--)
      elements.push({ __type__: 'Link', next: left > 0 ? { __id__: elements.length + 1 } : end });
  });

describe('a scene as people save it', () => {
  let files;
  let expected: string;
  beforeAll(async () => {
    const merged = await shop.merge(MENU, [create('Canvas', '我们')], [create('Canvas/Title', 'Theirs')]);
    [files, expected] = [merged.files, merged.text()];
  });

  it.each([
    ['a BOM', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => `${text}\n`.replaceAll('\n', '\r\n')],
    ['tabs', (text) => JSON.stringify(JSON.parse(text), null, '\t')],
    ['one line', (text) => JSON.stringify(JSON.parse(text))],
  ])('with %s merges the same, in the form of ours', (_, form) => {
    const formed = mapped(files, form);
    expect(String(mergeFile('', formed).content)).toBe(form(expected));
    expect(String(mergeFile('', { ...formed, ours: files.ours }).content)).toBe(expected);
  });

  it.each([
    ['Git merge markers', (text) => text.replace('\n', '\n<<<<<<< HEAD\n')],
    ['truncated', (text) => text.slice(0, 5000)],
    ['Git LFS pointer', () => 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n'],
    ['not UTF-8', (text) => Buffer.concat([Buffer.from(text), Buffer.from([0xb2, 0xe2])])],
    ['does not start with', () => '[{"__type__":"cc.Material"}]'],
    ['twice in its tree', (text) => text.replace('"_children": [', '$&{"__id__":2},')],
    [
      'nests deeper',
      (text) => text.replace('"_active"', `"deep":${'['.repeat(20_000)}${']'.repeat(20_000)},$&`),
    ],
    ['nests deeper', (text) => withChain(text, 5000, 0)],
    ['named toString', (text) => text.replace('"Title"', '{"toString":1}')],
    ['__uuid__ is no text', (text) => text.replace(/("__uuid__": )".*?"/, '$1{"__id__":2}')],
    [
      'leads to no PrefabInfo',
      (text) => edited(text, (elements) => Object.assign(elements[1], { _prefab: { __id__: -1 } })),
    ],
  ])('is left as ours when a version says "%s"', (cause, damage) => {
    for (const side of ['base', 'ours', 'theirs']) {
      const damaged = { ...files, [side]: Buffer.from(damage(String(files[side]))) };
      expect(asText(mergeFile('', damaged))).toMatchObject({
        content: damaged.ours.toString('latin1'),
        conflicts: [{ kind: 'file', message: expect.stringContaining(cause) }],
      });
    }
  });

  it('whose keys another tool has sorted merges the same', () => {
    const sorted = (element) => Object.fromEntries(Object.entries(element).sort());
    const theirs = Buffer.from(JSON.stringify(JSON.parse(String(files.theirs)).map(sorted)));
    const { content, conflicts } = mergeFile('', { ...files, theirs });
    expect(conflicts).toEqual([]);
    const keysOf = (text) => Object.keys(named(JSON.parse(String(text)), 'Title'));
    expect(keysOf(content)).toEqual(keysOf(expected));
  });

  it('merges a value that nests almost as deep as is allowed', () => {
    const [base, ours, theirs] = [0, 1, 2].map((end) => Buffer.from(withChain(String(files.base), 145, end)));
    expect(mergeFile('', { base, ours, theirs }).conflicts).toMatchObject([
      { kind: 'value', values: { ours: 1, theirs: 2 } },
    ]);
  });

  it.each([TypeError, RangeError])(
    'is not called damaged for an error that is no fault of the file',
    (Fault) => {
      const [base, ours, theirs] = [0, 1, 2].map((end) => Buffer.from(withChain(String(files.base), 1, end)));
      const choose = vi.fn().mockImplementationOnce(() => {
        throw new Fault('a bug');
      });
      expect(() => mergeFile('', { base, ours, theirs }, choose)).toThrow('a bug');
    },
  );

  it('that both sides added keeps the nodes of both, unless they are two scenes', async () => {
    const added = mergeFile('', { ...files, base: NONE });
    expect(added.conflicts).toEqual([]);
    expect(String(added.content)).toBe(expected);
    const theirs = await shop.edited(MENU, [setOn('Canvas/Title', 'Label', { string: 'Other' })]);
    expect(mergeFile('', { ...files, theirs, base: NONE }).conflicts).toMatchObject([{ path: ['_string'] }]);
    const level = readFileSync(join(FIXTURE, 'assets/scenes/Level.scene'));
    expect(asText(mergeFile('', { ...files, theirs: level, base: NONE }))).toMatchObject({
      content: files.ours.toString('latin1'),
      conflicts: [{ kind: 'file' }],
    });
  });
});

describe('other files merge by key', () => {
  function mergeJson(name: string, ours, theirs) {
    const base = readFileSync(join(FIXTURE, name));
    const edited = (edit) => {
      const json = JSON.parse(String(base));
      edit(json);
      return Buffer.from(`${JSON.stringify(json, null, 2)}\n`);
    };
    const { content, conflicts } = mergeFile(name, { base, ours: edited(ours), theirs: edited(theirs) });
    return { json: JSON.parse(String(content)), conflicts: conflicts.map((each) => reportOf(each)) };
  }

  it("a meta's settings, whatever imported it last", () => {
    const border = (side: string, ver: string) => (meta) => {
      Object.assign(meta, { ver }).subMetas.f9941.userData[side] = 4;
    };
    const { json, conflicts } = mergeJson(
      'assets/textures/coin.png.meta',
      border('borderTop', '1.0.28'),
      border('borderLeft', '1.0.29'),
    );
    expect(conflicts).toEqual([]);
    expect(json.subMetas.f9941.userData).toMatchObject({ borderTop: 4, borderLeft: 4 });
  });

  it('two uuids for one new file are one conflict', () => {
    const ours = readFileSync(join(FIXTURE, 'assets/textures/coin.png.meta'));
    const [uuid, other] = [JSON.parse(String(ours)).uuid, crypto.randomUUID()];
    const files = { base: NONE, ours, theirs: Buffer.from(String(ours).replaceAll(uuid, other)) };
    expect(mergeFile('', files)).toMatchObject({
      content: ours,
      conflicts: [{ kind: 'uuid', values: { ours: uuid, theirs: other } }],
    });
    expect(mergeFile('', files, () => 'theirs').content).toEqual(files.theirs);
  });

  it('layers by their bit', () => {
    const layer = (name: string, value: number) => (settings) => settings.layer.push({ name, value });
    const merged = (value: number) =>
      mergeJson('settings/v2/packages/project.json', layer('A', 2), layer('B', value));
    expect(merged(4).json.layer.map(({ name }) => name)).toEqual(['MINIMAP', 'A', 'B']);
    expect(merged(2).conflicts).toMatchObject([{ property: 'layer.2.name', ours: 'A', theirs: 'B' }]);
  });

  async function mergeAsset(asset: string, ...[first, ours, theirs]: object[]) {
    const path = fileOf(shop.root, asset);
    await shop.agent.ok('asset_edit.create', { asset, values: first });
    const base = readFileSync(path);
    const configured = async (values: object) => {
      writeFileSync(path, base);
      expect((await change(shop.agent, 'asset_edit.configure', { asset, values })).status).toBe('applied');
      return readFileSync(path);
    };
    const merged = mergeFile(asset, { base, ours: await configured(ours), theirs: await configured(theirs) });
    expect(merged.conflicts).toEqual([]);
    writeFileSync(path, merged.content);
    return (await shop.agent.ok('asset_query.info', { asset })).values;
  }

  it("a material's properties", async () => {
    const [ours, theirs] = [{ mainColor: '#ff0000' }, { roughness: 0.25 }];
    expect(await mergeAsset('db://assets/A.mtl', { effect: 'standard' }, ours, theirs)).toMatchObject({
      ...ours,
      ...theirs,
    });
  });

  it("a clip's tracks by what they animate, and it lasts as long as the longest", async () => {
    const track = (property: string, end: number) => ({
      property,
      keys: [
        [0, [1, 1, 1]],
        [end, [2, 2, 2]],
      ],
    });
    const slide = track('position', 1);
    const clip = await mergeAsset(
      'db://assets/A.anim',
      { tracks: [slide] },
      { tracks: [slide, track('scale', 2)] },
      { tracks: [slide, { ...track('scale', 3), node: 'Hand' }] },
    );
    expect(clip.duration).toBe(3);
    expect(clip.tracks).toHaveLength(3);
  });
});

describe.runIf(hasCorpus('the real merges'))('real merges', () => {
  /** Each was read, and is one that a person has to decide. */
  const CONFLICTS = {
    'c48a0dd-pointer-swallow': ['value Canvas/Label string'],
    'ef6983a-main': ['deleted VirtualControl '],
    'f79ff1d-TestList': ['value backRoot autoTestConfig'],
  };

  it('give a well-formed file either way round, with only true conflicts', () => {
    for (const { name, files } of realMerges()) {
      const { base, ours, theirs } = files;
      // Files of Creator 3.1 list no instances, and mark nothing as mounted.
      const known = [...faultsOf(String(ours)), ...faultsOf(String(theirs))];
      for (const { content, conflicts } of [
        mergeFile(name, { base, ours, theirs }),
        mergeFile(name, { base, ours, theirs }, () => 'theirs'),
        mergeFile(name, { base, ours: theirs, theirs: ours }),
      ]) {
        expect(
          faultsOf(String(content)).filter((fault) => !known.includes(fault)),
          name,
        ).toEqual([]);
        const found = conflicts
          .map((each) => reportOf(each))
          .map(({ kind, node, property = '' }) => `${kind} ${node} ${property}`);
        expect(found, name).toEqual(CONFLICTS[name] ?? []);
      }
    }
  });
});
