import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { REPO, scratchFolder } from '@test/projects';
import { expect, it } from 'vitest';
import { writeFiles } from '../src/files';

it('empties the outputs of a package that has changed, and of no other', () => {
  const root = scratchFolder();
  const write = (path, content) => writeFiles(root, new Map([[path, Buffer.from(JSON.stringify(content))]]));
  const empty = () =>
    execFileSync(process.execPath, [join(REPO, 'scripts/empty-old-outputs.mjs'), 'build'], { cwd: root });
  const names = ['changed', 'same'];
  write('package.json', { name: 'root', packageManager: 'npm@11.0.0', workspaces: ['packages/*'] });
  write('turbo.json', { tasks: { build: { inputs: ['src/**'], outputs: ['dist/**'] } } });
  for (const name of names) write(`packages/${name}/package.json`, { name, scripts: { build: 'exit 1' } });
  empty();

  for (const name of names) write(`packages/${name}/dist/chunk.js`, 'built');
  write('packages/changed/src/index.ts', 'new');
  empty();
  expect(names.filter((name) => existsSync(join(root, 'packages', name, 'dist/chunk.js')))).toEqual(['same']);
});
