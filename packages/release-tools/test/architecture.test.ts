import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { listTools } from '@cocos-mcp/contract';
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
  ['manager', 'view client mcp projects workers games routing page http .'],
  ['cli', 'support setup headless playtest git review unity doctor commands .'],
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

/** A folder at any depth counts as one with all that is in it, and a file beside it as one of its own. */
function folderImports(name: string): Map<string, Set<string>> {
  const root = join(REPO, 'packages', name, 'src');
  const imports = new Map<string, Set<string>>();
  for (const file of filesOf(name)) {
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:from |import[ (])'(\.[^']*)'/g)) {
      const target = join(dirname(file), specifier);
      const [from, to] = [file, existsSync(`${target}.ts`) ? `${target}.ts` : join(target, 'index.ts')].map(
        (path) => relative(root, path).split(sep),
      );
      const depth = from.findIndex((part, index) => part !== to[index]) + 1;
      const [importer, imported] = [from, to].map((parts) => parts.slice(0, depth).join('/'));
      imports.set(importer, (imports.get(importer) ?? new Set()).add(imported));
    }
  }
  return imports;
}

it.each(readdirSync(join(REPO, 'packages')))('no folder of %s imports its way back to itself', (name) => {
  const imports = folderImports(name);
  const cycles = [...imports.keys()]
    .filter((start) => !start.endsWith('.ts'))
    .flatMap((start) => {
      const routes = new Map([[start, start]]);
      for (const [place, route] of routes) {
        for (const next of imports.get(place) ?? []) {
          if (next === start) return `${route} > ${start}`;
          if (!routes.has(next)) routes.set(next, `${route} > ${next}`);
        }
      }
      return [];
    });
  expect(imports.size).toBeGreaterThan(0);
  expect(cycles).toEqual([]);
});

it('no handler imports node:fs', () => {
  const handlers = filesOf('worker-core').filter((file) => file.includes(join('src', 'tools', sep)));
  expect(handlers.length).toBeGreaterThan(0);
  expect(handlers.filter((file) => /'(node:)?fs(\/promises)?'/.test(readFileSync(file, 'utf8')))).toEqual([]);
});

it('project-model names no MCP tool', () => {
  const text = sourcesOf('project-model').join('\n');
  expect(listTools().filter(({ name }) => text.includes(name))).toEqual([]);
});
