import { readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Branches } from '@test/branches';
import { fileOf, nodeOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { scratchFolder } from '@test/projects';
import { expect, it } from 'vitest';
import { MENU, prefab } from '../prefabs/support';
import { set, setOn } from './support';

const TITLE = 'Canvas/Title';

/** A merge that has stopped at two conflicts in the menu. */
async function stopped(prepare = (_repo: Branches) => {}) {
  const repo = new Branches();
  prepare(repo);
  const side = (string: string, x: number) => () =>
    repo.edit(MENU, setOn(TITLE, 'Label', { string }), set('Canvas/Mascot', { x }));
  await repo.diverge(side('Ours', 1), side('Theirs', 2));
  repo.git('merge', 'theirs');
  const agent = inProcess(repo.root);
  const list = () => agent.ok('project_edit.merge', { document: MENU });
  const resolve = async (choices: object) =>
    (
      await agent.call('project_edit.merge', {
        resolve: choices,
        expectedRevisions: (await list()).revisions,
      })
    ).body;
  const title = async () => (await nodeOf(agent, MENU, TITLE)).components.Label.string;
  return { repo, agent, list, resolve, title, ids: (await list()).conflicts.map(({ id }) => id) };
}

it('remembers a choice, lets it be changed, and forgets it when the merge starts again', async () => {
  const { repo, list, resolve, title, ids } = await stopped();
  expect(await resolve({ [ids[0]]: 'theirs' })).toMatchObject({ total: 1 });
  expect(await title()).toBe('Theirs');
  await resolve({ [ids[0]]: 'ours' });
  expect([await title(), (await list()).total]).toEqual(['Ours', 1]);
  for (const args of [
    ['reset', '--hard'],
    ['merge', 'theirs'],
  ])
    repo.git(...args);
  expect((await list()).total).toBe(2);
});

it('keeps a value that was set at a conflict since', async () => {
  const { repo, resolve, title, ids } = await stopped();
  await resolve({});
  await repo.edit(MENU, setOn(TITLE, 'Label', { string: 'Both' }));
  expect((await resolve({ [ids[0]]: 'theirs' })).error.message).toContain('would undo the edit');
  expect(await resolve({ [ids[0]]: 'ours', '*': 'theirs' })).toMatchObject({ status: 'applied', total: 0 });
  expect(await title()).toBe('Both');
  expect(repo.git('commit', '--no-edit').status).toBe(0);
});

it('keeps the line ends of a Windows checkout, and reads markers with a base', async () => {
  const { repo, resolve, title } = await stopped(({ root }) => {
    const config = `${root}/../.git/config`;
    writeFileSync(config, '[core]\nautocrlf = true\n[merge]\nconflictStyle = diff3\n', { flag: 'a' });
  });
  await resolve({ '*': 'theirs' });
  expect(await title()).toBe('Theirs');
  expect(textOf(repo.root, MENU)).toContain('\r\n');
});

it('leaves alone what was typed between markers, and says what to do when Git has let go of the file', async () => {
  const { repo, agent, list } = await stopped();
  const typed = textOf(repo.root, MENU).replace('"Theirs"', '"Typed"');
  writeFileSync(fileOf(repo.root, MENU), typed);
  expect(await list()).toMatchObject({
    status: 'unchanged',
    others: [expect.stringContaining('was edited')],
  });
  repo.git('add', '.');
  expect((await agent.call('project_edit.merge', { document: MENU })).body.error.next).toContain(
    'checkout --merge',
  );
  expect(textOf(repo.root, MENU)).toBe(typed);
});

it('says so when one side deleted a file, and takes the side that can be read of another', async () => {
  const repo = new Branches();
  const [coin, menu] = [prefab('Coin'), MENU].map((url) => fileOf(repo.root, url));
  const ours = () => {
    rmSync(coin);
    writeFileSync(menu, readFileSync(menu, 'utf8').replace('"Title"', 'broken'));
  };
  await repo.diverge(ours, async () => {
    await repo.edit(prefab('Coin'), set('Coin/Icon', { x: 5 }));
    await repo.edit(MENU, set(TITLE, { name: 'Heading' }));
  });
  repo.git('merge', 'theirs');
  const agent = inProcess(repo.root);
  const { conflicts, others, revisions } = await agent.ok('project_edit.merge');
  expect(others).toEqual([expect.stringContaining('Coin.prefab: ours deleted')]);
  expect(conflicts).toMatchObject([
    { kind: 'file', message: expect.stringContaining('Our side is not valid JSON') },
  ]);
  const take = (side: string) =>
    agent.call('project_edit.merge', { resolve: { '*': side }, expectedRevisions: revisions });
  expect((await take('ours')).body.error.code).toBe('UNREADABLE_FILE');
  expect((await take('theirs')).body.status).toBe('applied');
  await nodeOf(agent, MENU, 'Canvas/Heading');
});

it('leaves the permissions, and hidden or linked settings, to the person', async () => {
  const repo = new Branches();
  const names = ['.secret.json', 'cocos-mcp.json', 'linked.json'].map((name) => `settings/${name}`);
  const paths = names.map((name) => join(repo.root, name));
  const side = (script: boolean) => () => {
    for (const path of paths) writeFileSync(path, JSON.stringify({ permissions: { script } }));
  };
  await repo.diverge(side(false), side(true));
  repo.git('merge', 'theirs');
  // As the merge driver leaves them.
  repo.git('checkout', '--ours', '--', ...names);
  const outside = join(scratchFolder(), 'outside.json');
  renameSync(paths[2], outside);
  symlinkSync(outside, paths[2]);
  const reply = await inProcess(repo.root).ok('project_edit.merge', { resolve: { '*': 'theirs' } });
  expect(reply).toMatchObject({ status: 'unchanged', total: 0 });
  expect(reply.others).toEqual(names.map((name) => expect.stringContaining(name)));
  for (const path of paths) expect(readFileSync(path, 'utf8')).toContain('"script":false');
});
