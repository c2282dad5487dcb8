import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { REPO } from '@test/projects';
import { expect, it } from 'vitest';

const page = readFileSync(join(REPO, 'docs/architecture.md'), 'utf8');

function filesOf(name: string): string[] {
  const folder = join(REPO, 'packages', name, 'src');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  return files.map((file) => join(folder, file));
}

const sourcesOf = (name: string) => filesOf(name).map((file) => readFileSync(file, 'utf8'));

it.each(readdirSync(join(REPO, 'packages')))('%s imports what the architecture page says', (name) => {
  const row = page.split('\n').find((line) => line.startsWith(`| \`${name}\` `));
  const documented =
    row
      ?.split('|')
      .at(-2)
      ?.match(/[\w/-]+/g) ?? [];
  const text = sourcesOf(name).join('\n');
  const imported = [...text.matchAll(/(?:from |import\()'@cocos-mcp\/([^']+)'/g)].map(([, target]) =>
    target.replace(/^project-model\/.*/, 'project-model'),
  );
  expect(row).toBeDefined();
  expect(new Set(imported)).toEqual(new Set(documented));
});

// Under Node 22 and 24 on Windows both fail on a path that is not ASCII, some of the time in silence.
it.each(readdirSync(join(REPO, 'packages')).filter((name) => name !== 'creator-simulator'))(
  '%s uses neither cpSync nor rmSync',
  (name) => {
    expect(
      sourcesOf(name)
        .join('\n')
        .match(/.*\b(cp|rm)Sync\b(?!`).*/g),
    ).toBeNull();
  },
);

// `.` is the top of `src`.
it.each([
  ['manager', 'view client mcp projects workers games routing http .'],
  ['cli', 'support setup headless playtest unity doctor commands .'],
])('the folders of %s import only from those before them in: %s', (name, order) => {
  const root = join(REPO, 'packages', name, 'src');
  const rank = (path: string) => order.split(' ').indexOf(relative(root, dirname(path)) || '.');
  const faults = filesOf(name).flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']*)'/g)]
      .map(([, target]) => join(dirname(file), target))
      .map((target) => (existsSync(`${target}.ts`) ? target : join(target, 'index')))
      .filter((target) => rank(target) < 0 || rank(target) > rank(file))
      .map((target) => `${relative(root, file)} imports ${relative(root, target)}`),
  );
  expect(faults).toEqual([]);
});
