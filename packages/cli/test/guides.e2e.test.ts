// The guides are examples that people copy, so each call in them is made.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyFixture, REPO } from '@test/projects';
import { serve } from '@test/serve';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { expect, it, onTestFinished } from 'vitest';

const GUIDES = join(REPO, 'docs/guides');
const canRun = hasWebBuild('the calls in the guides that run a game');

function callsIn(guide: string) {
  const blocks = [...readFileSync(join(GUIDES, guide), 'utf8').matchAll(/```jsonc\n(.*?)```/gs)];
  return blocks
    .flatMap(([, block]) => [...block.matchAll(/^\/\/ (\w+)\n((?:[^/].*\n)+)/gm)])
    .map(([, tool, json]) => ({ name: `${tool}.${JSON.parse(json).action}`, args: JSON.parse(json) }));
}

// `merge` needs a merge in progress, which its own tests have.
const guides = readdirSync(GUIDES).filter((guide) => !['merge.md', 'ci.md'].includes(guide));

it.each(guides)('%s works on the sample game', async (guide) => {
  const served = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: canRun ? WEB_BUILD : '' } });
  onTestFinished(served.close);
  const calls = callsIn(guide).filter(({ name }) => canRun || !/^(game|build)_/.test(name));
  expect(calls.length).toBeGreaterThan(1);
  for (const { name, args } of calls) {
    if (args.expectedRevisions) {
      const { revisions } = await served.ok(name, { ...args, expectedRevisions: undefined, dryRun: true });
      for (const url in args.expectedRevisions)
        args.expectedRevisions[url] =
          revisions[url] ?? (await served.ok('asset_query.info', { asset: url })).revision;
    }
    const reply = await served.ok(name, args);
    if (args.expectedRevisions) expect([name, reply.status]).toEqual([name, 'applied']);
    if (args.expect) expect(reply.passed).toBe(true);
  }
  expect(await served.ok('project_query.check')).toMatchObject({ errors: 0 });
});
