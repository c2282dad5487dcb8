import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO } from '@test/projects';
import { expect, it } from 'vitest';

const page = readFileSync(join(REPO, 'docs/architecture.md'), 'utf8');

function sourcesOf(name: string): string[] {
  const folder = join(REPO, 'packages', name, 'src');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  return files.map((file) => readFileSync(join(folder, file), 'utf8'));
}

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
