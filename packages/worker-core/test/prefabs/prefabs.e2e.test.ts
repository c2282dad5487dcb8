import { writeFileSync } from 'node:fs';
import { Project } from '@cocos-mcp/project-model';
import { fileOf, textOf } from '@test/documents';
import { engines } from '@test/engine-recorded';
import { inProcess } from '@test/in-process';
import { copyCorpusProject, copyFixture, corpusProjects, hasCorpus } from '@test/projects';
import { describe, expect, it } from 'vitest';
import { randomPrefabWork } from './random-prefabs';
import { change, contentOf, engineContentOf, LEVEL, prefab, treeOf } from './support';

/** Unlike 3.8.8, the test engine expands the instances inside a mounted instance again, and references keep the first copy. */
function isExpandedTwice(node) {
  const isMounted = (each) => each.instance && each.parent && hasHost(each.parent, each.instance.document);
  const hasHost = (each, document) =>
    each && (each.instance?.document === document || hasHost(each.parent, document));
  return isMounted(node) && node.subtree().some((inner) => inner !== node && inner.instance);
}

describe.each(engines('prefab work in the engine'))('in %s', (_, { startEngine, isReal }) => {
  it.each([LEVEL, prefab('Island')])('random prefab work on %s loads as it should', async (document) => {
    const root = copyFixture();
    const engine = await startEngine(root);
    let judged = 0;
    const runs = isReal ? Number(process.env.COCOS_MCP_PROPERTY_RUNS ?? 6) : 6;
    const done = await randomPrefabWork(root, document, runs, async (url) => {
      const { root: built, errors } = await engine.expand(url);
      expect(errors).toEqual([]);
      if (treeOf(root, url).nodes().some(isExpandedTwice)) return undefined;
      judged++;
      return engine.ask(engineContentOf, engine.cc, built);
    });
    engine.close();
    expect(judged).toBeGreaterThan(runs * 5);
    expect(Math.min(...Object.values(done))).toBeGreaterThan(0);
  });

  it('the game still runs after its player became a prefab and its islands were unlinked', async () => {
    const root = copyFixture();
    const agent = inProcess(root);
    for (const [action, args] of [
      ['create', { node: 'Canvas/Player', prefab: prefab('Player') }],
      ['create', { node: 'Canvas/HUD', prefab: prefab('Hud') }],
      ['apply', { node: 'Canvas/World/EastIsland' }],
      ['unlink', { node: 'Canvas/World/WestIsland', recursive: true }],
    ])
      expect((await change(agent, `prefab_edit.${action}`, { document: LEVEL, ...args })).status).toBe(
        'applied',
      );
    const engine = await startEngine(root);
    const { root: scene, errors } = await engine.run(LEVEL);
    const level = scene.getChildByName('Canvas').getComponent('Level');
    level.player.node.setPosition(300, 0, 0);
    engine.step(2);
    expect([errors, engine.report().errors]).toEqual([[], []]);
    expect(level.score).toBe(5);
    expect(level.hud.node.getChildByName('Score').getComponent('cc.Label').string).toContain('5');
    engine.close();
  });
});

describe.runIf(hasCorpus('prefab work on real projects'))('on real projects', () => {
  it.each(corpusProjects())('creating and unlinking changes nothing that %s shows', async (name) => {
    const root = copyCorpusProject(name);
    const agent = inProcess(root);
    const all = new Project(root).documents
      .assets()
      .map(({ url }) => url)
      .filter((url) => url.endsWith('.scene') && textOf(root, url));
    const scenes = [...all.filter((url) => textOf(root, url).includes('cc.PrefabInstance')), ...all].slice(
      0,
      Number(process.env.COCOS_MCP_CORPUS_SCENES ?? 6),
    );
    let applied = 0;
    for (const [number, document] of scenes.entries()) {
      const [text, tree] = [textOf(root, document), treeOf(root, document)];
      const instances = tree.nodes().filter((node) => node.owner?.root === node);
      const plain = tree.root.children
        .filter((node) => !node.owner)
        .sort((a, b) => b.subtree().length - a.subtree().length);
      const calls = [
        ...plain
          .slice(0, 1)
          .map((node) => ['create', { node: node.id, prefab: `db://assets/Made${number}.prefab` }]),
        ...instances.slice(0, 2).map((node) => ['unlink', { node: node.id }]),
      ];
      for (const [action, args] of calls) {
        const result = await change(agent, `prefab_edit.${action}`, { document, ...args });
        if (/has not been imported|is missing/.test(result.error?.message)) continue;
        expect(result.status, JSON.stringify([document, args, result])).toBe('applied');
        expect(contentOf(treeOf(root, document).root), document).toEqual(contentOf(tree.root));
        writeFileSync(fileOf(root, document), text);
        applied++;
      }
    }
    expect(applied).toBeGreaterThan(0);
  });
});
