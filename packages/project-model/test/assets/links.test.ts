import { Dirent, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@test/projects';
import { afterEach, expect, it, vi } from 'vitest';
import { unlinkedPath } from '../../src/assets';
import { scratchProject } from '../scratch-project';

afterEach(() => vi.restoreAllMocks());

function projectWithLink(name: string) {
  const project = scratchProject({ 'art/a.txt': '' });
  symlinkSync(scratchFolder(), join(project.root, name), 'junction');
  return project;
}

it.each(['settings', 'Settings'])('writes no settings through a link called %s', (name) => {
  expect(() => unlinkedPath(projectWithLink(name).files, 'settings/cocos-mcp.json')).toThrow('symbolic link');
});

it.skipIf(process.platform !== 'linux')('writes into a folder that only has a link for a namesake', () => {
  const { files, root } = projectWithLink('Settings');
  mkdirSync(join(root, 'settings'));
  expect(unlinkedPath(files, 'settings/cocos-mcp.json')).toBe(join(root, 'settings/cocos-mcp.json'));
});

it.each(['b.txt', 'B.txt', 'b.txt.meta', 'B.txt.meta'])('writes no asset beside a link called %s', (name) => {
  const { assets } = projectWithLink(`assets/art/${name}`);
  expect(() => assets.pathOf('db://assets/art/b.txt')).toThrow('symbolic link');
});

it('finds the assets of a folder in OneDrive, whose entries Windows lists as links', () => {
  const { assets } = projectWithLink('assets/shared');
  vi.spyOn(Dirent.prototype, 'isSymbolicLink').mockReturnValue(true);
  vi.spyOn(Dirent.prototype, 'isDirectory').mockReturnValue(false);
  expect(assets.all().map(({ url }) => url)).toEqual(['db://assets/art/a.txt']);
  expect(assets.problems('symlink').map(({ url }) => url)).toEqual(['db://assets/shared']);
});
