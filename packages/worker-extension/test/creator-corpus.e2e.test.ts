import { Project } from '@cocos-mcp/project-model';
import { startCreator } from '@test/creator';
import { allNodes, revisionOf } from '@test/documents';
import { copyCorpusProject, corpusProjects, hasCorpus } from '@test/projects';
import { describe, expect, it } from 'vitest';

const PER_PROJECT = Number(process.env.COCOS_MCP_ROUNDS ?? 2);

describe.skipIf(!hasCorpus("the Creator host on real projects' documents"))(
  'real documents in the editor',
  () => {
    it.each(corpusProjects())(
      '%s: opens and edits them with no false conflict',
      { timeout: 60_000 * PER_PROJECT },
      async (name) => {
        const root = copyCorpusProject(name);
        const urls = new Project(root).documents.assets().map(({ url }) => url);
        const step = Math.ceil(urls.length / PER_PROJECT);
        const creator = await startCreator({ root });
        const failures: string[] = [];
        try {
          for (const document of urls.filter((_, index) => index % step === 0)) {
            const expectedRevisions = { [document]: await revisionOf(creator, document) };
            const opened = await creator.call('scene_control.open', { document });
            const node = (await allNodes(creator, document)).at(-1);
            const ops = [
              {
                op: 'create',
                parent: node?.id ?? '/',
                spec: { name: 'Probe', components: { UIOpacity: { opacity: 7 } } },
              },
              ...(node ? [{ op: 'set', node: node.id, props: { scale: [1.25, 1.25, 1.25] } }] : []),
            ];
            const result = opened.isError
              ? opened
              : await creator.call('scene_edit.batch', { document, ops, expectedRevisions });
            if (result.body.status !== 'applied') failures.push(`${document}: ${result.text.slice(0, 600)}`);
          }
          expect(failures).toEqual([]);
          expect([await creator.sim.dialogs(), await creator.sim.heldFileWrites()]).toEqual([[], []]);
        } finally {
          await creator.close();
        }
      },
    );
  },
);
