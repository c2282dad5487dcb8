import { writeFileSync } from 'node:fs';
import { mergeFile } from '@cocos-mcp/project-model/compare';
import { fileOf } from '@test/documents';
import { hasEngine, type NodeEngine, startEngine } from '@test/engine';
import { copyFixture, hasCorpus } from '@test/projects';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LEVEL, MENU, prefab, treeOf } from '../prefabs/support';
import { brancher, histories } from './random-sides';
import { realMerges } from './support';

describe.runIf(hasEngine('loading merged files'))('the engine loads', () => {
  let root: string;
  let engine: NodeEngine;
  beforeAll(async () => {
    root = copyFixture();
    engine = await startEngine(root);
  });
  afterAll(() => engine.close());

  async function load(document: string, content: Buffer) {
    writeFileSync(fileOf(root, document), content);
    const loaded = await engine.expand(document);
    const nodes = [];
    loaded.root.walk((node) => nodes.push(node));
    return { errors: loaded.errors, nodes: nodes.slice(1) };
  }

  it.each([prefab('Island'), LEVEL])('random merges of %s, as the tree that we read', async (document) => {
    const [history] = fc.sample(histories, { seed: 38488, numRuns: 1 });
    const { base, pairs } = await brancher(
      root,
      document,
    )({ ...history, branches: history.branches.slice(0, 4) });
    for (const [ours, theirs] of pairs) {
      const { content } = mergeFile('', { base, ours: ours.bytes, theirs: theirs.bytes });
      const { errors, nodes } = await load(document, content);
      const expected = treeOf(root, document).root.subtree().slice(1);
      expect(errors).toEqual([]);
      expect(nodes.map(({ name, active, components }) => [name, active, components.length])).toEqual(
        expected.map(({ name, active, components }) => [name, active, components.length]),
      );
    }
  });

  it.runIf(hasCorpus('loading the real merges'))(
    'the real merges, with no fault that their sides lack',
    async () => {
      for (const { name, files, isScene } of realMerges()) {
        const document = isScene ? MENU : 'db://assets/resources/Toast.prefab';
        // Their scripts, prefabs and images are not here.
        const faults = async (content: Buffer) =>
          (await load(document, content)).errors.map((error) => error.split('\n')[0].replace(/\d+/g, ''));
        const known = [...(await faults(files.ours)), ...(await faults(files.theirs))];
        const { content } = mergeFile(name, files);
        expect(
          (await faults(content)).filter((fault) => !known.includes(fault)),
          name,
        ).toEqual([]);
        const { nodes } = await load(document, content);
        // The engine mounts nothing on an instance whose prefab is missing.
        const count = (node) =>
          node.instance ? 1 : node.children.reduce((sum, child) => sum + count(child), 1);
        expect(nodes.length + 1, name).toBe(count(treeOf(root, document).root));
      }
    },
  );
});
