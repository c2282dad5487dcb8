import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { FIXTURE, scratchFolder } from '@test/projects';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { importedMeta, metaText, newMeta } from '../../src/assets';
import { Project } from '../../src/index';
import { addFiles, scratchProject } from '../scratch-project';

const codeOf = (work: () => unknown) => {
  try {
    work();
  } catch (error) {
    return (error as { code?: string }).code;
  }
  return 'no error';
};

describe('the asset index', () => {
  it('finds sub-assets and built-in assets by url and by uuid', () => {
    const { assets } = new Project(FIXTURE);
    const frame = assets.byUrl('db://assets/textures/player.png/spriteFrame');
    expect(frame).toMatchObject({ type: 'cc.SpriteFrame', userData: { rawWidth: 96, width: 56 } });
    expect(assets.byUuid(frame?.uuid ?? '')).toBe(frame);
    expect(assets.byUuid('20835ba4-6145-4fbc-a58a-051ce700aa3e@f9941')).toMatchObject({
      url: 'db://internal/default_ui/default_btn_normal.png/spriteFrame',
      userData: { width: 40, rawHeight: 40 },
    });
  });

  it('lists what is inside a folder, and none of its neighbours in the order of urls', () => {
    const inside = ['a/!.txt', 'a/b/c.txt', 'a/图.txt'];
    const names = ['a-b.txt', 'a.txt', ...inside, 'a0.txt', 'ab/c.txt'];
    const { assets } = scratchProject(Object.fromEntries(names.map((name) => [name, ''])));
    expect(assets.inside('db://assets/a').map(({ url }) => url)).toEqual(
      inside.map((name) => `db://assets/${name}`),
    );
  });

  it('reads no meta for an empty uuid, and at first only those of scripts and documents', () => {
    const { root, assets } = scratchProject({ 'a.txt': '', 'b.ts': '', 'c.txt': '' });
    const fresh = new Project(root);
    const parsed = vi.spyOn(fresh.files, 'parsed');
    const metas = () =>
      [...new Set(parsed.mock.calls.map(([path]) => basename(path)))].filter((name) =>
        name.endsWith('.meta'),
      );
    const find = (name: string) => fresh.assets.byUuid(assets.uuidAt(`db://assets/${name}`) ?? '')?.url;
    expect([find('none'), metas()]).toEqual([undefined, []]);
    expect([find('b.ts'), metas()]).toEqual(['db://assets/b.ts', ['b.ts.meta']]);
    expect(find('c.txt')).toBe('db://assets/c.txt');
  });

  it('agrees with a fresh index after any sequence of changes on disk', () => {
    const name = fc.constantFrom('a.txt', 'b.txt', '图 片.txt');
    const change = fc.tuple(fc.constantFrom('add', 'move', 'lose file', 'lose meta'), name, name);
    const property = fc.property(fc.array(change, { maxLength: 8 }), (changes) => {
      const project = scratchProject({ 'a.txt': '' });
      const path = (file: string) => join(project.root, 'assets', file);
      const uuids = new Set<string>();
      for (const [kind, first, second] of changes) {
        for (const { uuid } of project.assets.all()) uuids.add(uuid);
        if (kind === 'add') addFiles(project, { [first]: '' });
        else if (kind !== 'move')
          rmSync(path(kind === 'lose file' ? first : `${first}.meta`), { force: true });
        else if (project.assets.byUrl(`db://assets/${first}`)) {
          for (const end of ['', '.meta']) renameSync(path(first + end), path(second + end));
        }
        project.refresh();
        const fresh = new Project(project.root).assets.all();
        for (const uuid of uuids)
          expect(project.assets.byUuid(uuid)).toEqual(fresh.find((asset) => asset.uuid === uuid));
        expect(project.assets.all()).toEqual(fresh);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });

  it('names each file that is no asset of its own, and reads a meta with a BOM and CRLF', () => {
    const project = scratchProject({ 'a.txt': '', 'gone.txt': '', 'merged.txt': '', 'windows.txt': '' });
    const path = (file: string) => join(project.root, 'assets', file);
    addFiles(project, { 'bare.txt': '', 'twin.txt': '', '.DS_Store': '' }, true);
    cpSync(path('a.txt.meta'), path('twin.txt.meta'));
    rmSync(path('gone.txt'));
    writeFileSync(path('merged.txt.meta'), '<<<<<<< HEAD\n{}\n=======\n');
    writeFileSync(
      path('windows.txt.meta'),
      `\uFEFF${metaText(newMeta('text', 'windows')).replaceAll('\n', '\r\n')}`,
    );
    const problems = project.assets.problems().map(({ kind, url }) => `${kind} ${url.slice(12)}`);
    expect(problems.sort()).toEqual([
      'duplicate_uuid twin.txt',
      'missing_meta bare.txt',
      'orphan_meta gone.txt',
      'unreadable_meta merged.txt',
    ]);
    expect(project.assets.byUrl('db://assets/gone.txt')).toBeUndefined();
    expect(project.assets.byUrl('db://assets/windows.txt')?.type).toBe('cc.TextAsset');
  });

  it("counts an extension's asset folder, as read-only", () => {
    const project = scratchProject({});
    const folder = join(project.root, 'extensions', 'kit');
    const meta = newMeta('json', 'table');
    mkdirSync(join(folder, 'shared'), { recursive: true });
    writeFileSync(
      join(folder, 'package.json'),
      JSON.stringify({ name: 'kit', contributions: { 'asset-db': { mount: { path: './shared' } } } }),
    );
    writeFileSync(join(folder, 'shared', 'table.json'), '{}');
    writeFileSync(join(folder, 'shared', 'table.json.meta'), metaText(meta));
    expect(project.assets.byUuid(meta.uuid)).toMatchObject({
      url: 'db://kit/table.json',
      origin: 'extension',
    });
    expect(codeOf(() => project.assets.pathOf('db://kit/table.json'))).toBe('PATH_OUTSIDE_PROJECT');
  });

  it('refuses every way out of assets/, and a name in another case', () => {
    const project = scratchProject({ 'ui/a.txt': '' });
    const outside = scratchFolder();
    writeFileSync(join(outside, 'b.txt'), '');
    writeFileSync(join(outside, 'b.txt.meta'), metaText(newMeta('text', 'b')));
    symlinkSync(outside, join(project.root, 'assets', 'link'), 'junction');
    const urls = [
      '../package.json',
      'ui/../../x',
      'ui\\..\\x',
      '/x',
      'C:/x',
      'ui/.. /x',
      'link/b.txt',
      'link/new/c.txt',
    ];
    for (const url of [
      ...urls.map((end) => `db://assets/${end}`),
      join(outside, 'b.txt'),
      'db://assets2/x',
    ]) {
      expect([url, codeOf(() => project.assets.find(url))]).toEqual([url, 'PATH_OUTSIDE_PROJECT']);
    }
    expect(project.assets.all().map(({ url }) => url)).toEqual(['db://assets/ui/a.txt']);
    expect(() => project.assets.pathOf('db://assets/UI/new.txt')).toThrow(
      'differs only in case from db://assets/ui',
    );
  });

  it('says so when two names that look alike store an accent in different ways', () => {
    const root = scratchFolder();
    mkdirSync(join(root, 'assets/cafe\u0301'), { recursive: true });
    expect(() => new Project(root).assets.pathOf('db://assets/caf\u00e9')).toThrow('how an accent is stored');
  });

  it('measures and trims an image as its meta says', () => {
    const path = join(FIXTURE, 'assets/textures/player.png');
    const stored = JSON.parse(readFileSync(`${path}.meta`, 'utf8'));
    expect(importedMeta('db://assets/player.png', readFileSync(path), stored.uuid)).toEqual(stored);
    const withTail = Buffer.concat([readFileSync(path), Buffer.from('layers of an art tool')]);
    expect(importedMeta('db://assets/player.png', withTail, stored.uuid)).toEqual(stored);
  });
});

describe('the reference graph', () => {
  it('follows file names, broken documents, imports and plain uuid strings', () => {
    const project = scratchProject({
      'tiles.bin': '',
      'cut.txt': '',
      'named.txt': '',
      'idle.txt': '',
      'base.ts': '',
    });
    const uuid = (name: string) => project.assets.byUrl(`db://assets/${name}`)?.uuid;
    addFiles(project, {
      'models/ship.gltf': '{"asset":{"version":"2.0"},"buffers":[{"uri":"../tiles.bin"}]}',
    });
    addFiles(project, {
      'broken.scene': `<<<<<<< HEAD\n[{"a":{"__uuid__":"${uuid('cut.txt')}"},"b":{"__uuid__":"${uuid('models/ship.gltf')}"},"_id":"${uuid('idle.txt')}"`,
      'game.ts': `import './base'; load('${uuid('named.txt')}'); syntax error (`,
    });
    const users = (name: string) =>
      project.assets
        .all()
        .filter(({ url }) => url.endsWith(name))
        .flatMap((asset) => project.references.usersOf(asset).map(({ url }) => url.slice(12)));
    expect(['tiles.bin', 'cut.txt', 'named.txt', 'base.ts'].map(users)).toEqual([
      ['models/ship.gltf'],
      ['broken.scene'],
      ['game.ts'],
      ['game.ts'],
    ]);
    expect(project.references.unused().map(({ url }) => url)).toEqual(['db://assets/idle.txt']);
  });
});
