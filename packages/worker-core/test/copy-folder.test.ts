import { Dirent } from 'node:fs';
import { textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { expect, it, onTestFinished, vi } from 'vitest';

it('copies the subfolders of a folder in OneDrive, whose entries Windows lists as links', async () => {
  const root = copyFixture();
  const { ok } = inProcess(root);
  await ok('asset_edit.create', { asset: 'db://assets/notes/deep/a.txt', content: 'kept' });
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(Dirent.prototype, 'isSymbolicLink').mockReturnValue(true);
  vi.spyOn(Dirent.prototype, 'isDirectory').mockReturnValue(false);
  vi.spyOn(Dirent.prototype, 'isFile').mockReturnValue(false);
  await ok('asset_edit.copy', { asset: 'db://assets/notes', to: 'db://assets/copy' });
  expect(textOf(root, 'db://assets/copy/deep/a.txt')).toBe('kept');
});
