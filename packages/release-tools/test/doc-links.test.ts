import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { REPO } from '@test/projects';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';

/** As GitHub makes them from the headings. */
function anchorsOf(file: string) {
  const headings = readFileSync(file, 'utf8').matchAll(/^#+ (.+)$/gm);
  return [...headings].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

it('every link between the pages leads to a file, and to its heading', () => {
  const pages = globSync(['*.md', 'docs/**/*.md', 'packages/*/README.md'], { cwd: REPO });
  const links = pages.flatMap((page) =>
    [...readFileSync(join(REPO, page), 'utf8').matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => ({
      page,
      link,
    })),
  );
  const broken = links.filter(({ page, link }) => {
    const [path, anchor] = link.split('#');
    const file = path ? join(REPO, dirname(page), path) : join(REPO, page);
    return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});
