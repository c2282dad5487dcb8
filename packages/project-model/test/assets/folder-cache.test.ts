import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { scratchFolder } from '@test/projects';
import { expect, it } from 'vitest';
import { FolderCache } from '../../src/files/folder-cache';

it('sees each change to a folder, whether it was listed long after the last one or at once', async () => {
  const [folder, cache] = [scratchFolder(), new FolderCache()];
  const names = () =>
    cache
      .entries(folder)
      .map(({ name }) => name)
      .sort();
  for (const pause of [100, 0]) {
    writeFileSync(join(folder, 'a'), '');
    await setTimeout(pause);
    expect(names()).toEqual(['a']);
    writeFileSync(join(folder, 'b'), '');
    await setTimeout(pause);
    expect(names()).toEqual(['a', 'b']);
    renameSync(join(folder, 'b'), join(folder, 'c'));
    expect(names()).toEqual(['a', 'c']);
    rmSync(join(folder, 'c'));
    expect(names()).toEqual(['a']);
  }
});
