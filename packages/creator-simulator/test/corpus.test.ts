import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORPUS, corpusProjects, FIXTURE, hasCorpus } from '@test/projects';
import { expect, test } from 'vitest';
import { loadTree } from '../src/scene/load';
import { DONT_SAVE, nodesOf, type Tree } from '../src/scene/objects';
import { serializeTree } from '../src/scene/serialize';

function documentsOf(project: string) {
  const paths = readdirSync(join(project, 'assets'), { recursive: true, encoding: 'utf8' });
  const read = (path: string) => readFileSync(join(project, 'assets', path), 'utf8');
  const documents = paths
    .filter((path) => /\.(scene|prefab)$/.test(path))
    .map((path) => ({ path, text: read(path), uuid: JSON.parse(read(`${path}.meta`)).uuid as string }));
  const texts = new Map(documents.map(({ uuid, text }) => [uuid, text]));
  return documents.map((document) => ({
    ...document,
    load: (text: string) => loadTree(text, (uuid) => texts.get(uuid), document.uuid),
    save: (tree: Tree) => serializeTree(tree, document.path.endsWith('.scene')),
  }));
}

test('the fixture game loads and saves byte for byte', () => {
  for (const { text, load, save } of documentsOf(FIXTURE)) {
    expect(save(load(text))).toBe(text.replaceAll('\r\n', '\n').trim());
  }
});

test.skipIf(!hasCorpus('the simulator on the corpus'))(
  "a saved corpus document still has the real engine's tree, and a second save changes nothing",
  () => {
    let compared = 0;
    for (const project of corpusProjects()) {
      for (const { path, text, load, save } of documentsOf(join(`${CORPUS}`, 'projects', project))) {
        const saved = save(load(text));
        const tree = load(saved);
        expect(save(tree), path).toBe(saved);
        const expected = JSON.parse(
          readFileSync(join(`${CORPUS}`, 'expected', project, `${path}.json`), 'utf8'),
        );
        // A save rightly leaves out a node that is marked DontSave.
        if (!expected.complete || nodesOf(load(text).root).some((node) => node._objFlags & DONT_SAVE))
          continue;
        const nodes = nodesOf(tree.root).slice(path.endsWith('.scene') ? 1 : 0);
        expect(nodes.length, path).toBe(expected.nodes.length);
        nodes.forEach((node, index) => {
          const real = expected.nodes[index];
          expect(real.path.endsWith(node._name), `${path} ${real.path}`).toBe(true);
          expect([node._active, node._layer, node._components.length], `${path} ${real.path}`).toEqual([
            real.active,
            real.layer,
            real.components.length,
          ]);
          expect(
            Math.hypot(node._lpos.x - real.position[0], node._lpos.y - real.position[1]),
            `${path} ${real.path}`,
          ).toBeLessThan(0.01);
        });
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(400);
  },
);
