import { readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Branches } from '@test/branches';
import { nodeOf } from '@test/documents';
import { makeHome, type TestHome } from '@test/home';
import { inProcess } from '@test/in-process';
import { scratchFolder } from '@test/projects';
import { beforeAll, expect, it } from 'vitest';
import { gitCommand } from '../src/git/registration';

const SCENE = "db://assets/scenes/主 菜单 it's.scene";
const label = (node: string, string: string) => ({ op: 'set', node, components: { Label: { string } } });
const create = (name: string) => ({ op: 'create', parent: 'Canvas/Background', spec: { name } });
let home: TestHome;

beforeAll(async () => {
  home = await makeHome();
});

async function repository() {
  const repo = new Branches();
  const [from, to] = ['Menu.scene', SCENE.split('/').at(-1)].map((name) =>
    join(repo.root, 'assets/scenes', name),
  );
  for (const ending of ['', '.meta']) renameSync(from + ending, to + ending);
  expect((await home.run(['git-setup', repo.root])).code).toBe(0);
  repo.commit();
  return repo;
}

const textAt = async ({ root }: Branches, node: string) =>
  (await nodeOf(inProcess(root), SCENE, node)).components.Label.string;

it('merges in merge, rebase and cherry-pick, with no Manager, and shows a readable diff', async () => {
  const repo = await repository();
  await repo.diverge(
    () => repo.edit(SCENE, create('Ours'), label('Canvas/Title', '我们')),
    () => repo.edit(SCENE, create('Theirs'), label('Canvas/Tip', 'Their tip')),
  );
  const start = repo.git('rev-parse', 'HEAD').stdout.trim();
  for (const command of ['merge', 'rebase', 'cherry-pick']) {
    repo.git('reset', '--hard', start);
    expect(repo.git(command, 'theirs'), command).toMatchObject({ status: 0 });
    expect([await textAt(repo, 'Canvas/Title'), await textAt(repo, 'Canvas/Tip')]).toEqual([
      '我们',
      'Their tip',
    ]);
    for (const name of ['Ours', 'Theirs'])
      await nodeOf(inProcess(repo.root), SCENE, `Canvas/Background/${name}`);
  }
  expect(home.managerPid()).toBeUndefined();
  const shown = repo.git('show', '--format=').stdout;
  expect(shown).toContain('+Canvas/Background/Theirs');
  expect(shown).toContain('+  Label.string = "Their tip"');
  expect(shown.match(/^[+-][^+-]/gm).length).toBeLessThan(8);
});

it('stops at a conflict with a whole file, and says what uses each of two uuids', async () => {
  const repo = await repository();
  const side = (name: string, user: string) => async () => {
    const asset = 'db://assets/New.png';
    await inProcess(repo.root).ok('asset_edit.copy', { asset: 'db://assets/textures/gem.png', to: asset });
    await repo.edit(SCENE, label('Canvas/Title', name));
    await repo.edit(`db://assets/prefabs/${user}.prefab`, {
      op: 'create',
      spec: { name, components: { Sprite: { spriteFrame: asset } } },
    });
  };
  await repo.diverge(side('Ours\u001b[2J', 'Coin'), side('Theirs', 'Island'));
  for (const command of ['merge', 'cherry-pick']) {
    const { status, stderr } = repo.git(command, 'theirs');
    expect(status).toBe(1);
    expect(stderr).toContain(`1 conflict in game/${SCENE.slice('db://'.length)}`);
    expect(stderr).toMatch(
      /Canvas\/Title Label.string\n +base: .+\n +ours: +"Ours\\u001b\[2J"\n +theirs: "Theirs"/,
    );
    expect(stderr).toMatch(/Ours: used by \S+Coin.prefab. Theirs: used by \S+Island.prefab\./);
    expect(await textAt(repo, 'Canvas/Title')).toContain('Ours');
    repo.git(command, '--abort');
  }
});

it('sees a conflict that the two sides of a criss-cross merge settled differently', async () => {
  const repo = await repository();
  await repo.diverge(
    () => repo.edit(SCENE, label('Canvas/Title', 'Ours'), create('Ours')),
    () => repo.edit(SCENE, label('Canvas/Title', 'Theirs'), create('Theirs')),
  );
  const first = repo.git('rev-parse', 'HEAD').stdout.trim();
  for (const [branch, other] of [
    ['ours', 'theirs'],
    ['theirs', first],
  ]) {
    repo.git('checkout', branch);
    repo.git('merge', other);
    repo.commit();
  }
  expect(repo.git('merge', 'ours')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('1 conflict'),
  });
});

it("git-setup keeps the user's attributes and line ends, leaves LFS alone, and can be repeated", async () => {
  const repo = new Branches();
  const [file, own] = [
    join(repo.root, '.gitattributes'),
    '*.scene text eol=lf\r\n*.anim filter=lfs merge=lfs',
  ];
  writeFileSync(file, own);
  expect((await home.run(['git-setup', repo.root])).stdout).toContain(
    'Left to Git LFS, and not merged: *.anim',
  );
  const written = readFileSync(file, 'utf8');
  expect(written.startsWith(`${own}\r\n*.scene merge=cocos-mcp diff=cocos-mcp\r\n`)).toBe(true);
  expect(repo.git('check-attr', 'eol', 'merge', '--', 'assets/A.scene').stdout).toMatch(
    /eol: lf\n.*merge: cocos-mcp/,
  );
  await home.run(['git-setup'], { cwd: repo.root });
  expect(readFileSync(file, 'utf8')).toBe(written);
  expect(await home.run(['git-setup', home.folder])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no repository'),
  });
});

it("quotes Windows paths for Git's shell", () => {
  expect(gitCommand(['C:\\Program Files\\nodejs\\node.exe', "C:\\Users\\小 明's\\$a.cjs"], 'win32')).toBe(
    `'C:/Program Files/nodejs/node.exe' 'C:/Users/小 明'\\''s/$a.cjs'`,
  );
});

it('keeps its own files out of Git, in a project that does not ignore temp', async () => {
  const repo = await repository();
  writeFileSync(join(repo.root, '.gitignore'), '');
  await repo.edit(SCENE, create('One'));
  expect(repo.git('status', '--porcelain', '--ignored', 'temp').stdout).toMatch(/^(!! .*\n)+$/);
});

it('does not write through a linked .gitattributes', async () => {
  const [{ root }, outside] = [new Branches(), join(scratchFolder(), 'notes')];
  writeFileSync(outside, 'mine\n');
  symlinkSync(outside, join(root, '.gitattributes'));
  expect((await home.run(['git-setup', root])).stderr).toContain('is a symbolic link');
  expect(readFileSync(outside, 'utf8')).toBe('mine\n');
});
