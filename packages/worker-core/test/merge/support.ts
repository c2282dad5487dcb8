import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeFile, ofEach, reportOf } from '@cocos-mcp/project-model/compare';
import { allNodes, batch, fileOf, nodeOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { CORPUS, copyFixture } from '@test/projects';
import { expect } from 'vitest';
import { faultsOf } from '../support/well-formed';

/** Ops of `scene_edit.batch`, or a change to the parsed file. */
export type Edit = Record<string, unknown>[] | ((elements) => void);

export const set = (node: string, props: object) => ({ op: 'set', node, props });
export const setOn = (node: string, type: string, values: object) => ({
  op: 'set',
  node,
  components: { [type]: values },
});
export const create = (parent: string, name: string, more = {}) => ({
  op: 'create',
  parent,
  spec: { name, ...more },
});
export const remove = (node: string) => ({ op: 'delete', node });
export const move = (node: string, place: object) => ({ op: 'move', node, ...place });
export const add = (node: string, component: string, props = {}) => ({
  op: 'add_component',
  node,
  component,
  props,
});
export const named = (elements, name: string) => elements.find((element) => element._name === name);

/** Makes versions of the fixture's documents, merges them, and reads the result as an agent would. */
export function workshop() {
  const root = copyFixture();
  const agent = inProcess(root);
  const originals = new Map<string, Buffer>();

  async function edited(document: string, edit: Edit = [], from?: Buffer): Promise<Buffer> {
    const path = fileOf(root, document);
    if (!originals.has(path)) originals.set(path, readFileSync(path));
    const start = from ?? originals.get(path);
    if (typeof edit === 'function') {
      const elements = JSON.parse(String(start));
      edit(elements);
      return Buffer.from(JSON.stringify(elements, null, 2));
    }
    writeFileSync(path, start);
    if (edit.length === 0) return start;
    const { body, text } = await batch(agent, document, ...edit);
    expect(body.status, text).toBe('applied');
    return readFileSync(path);
  }

  async function merge(document: string, ours: Edit, theirs: Edit, first?: Edit) {
    const base = await edited(document, first);
    const files = {
      base,
      ours: await edited(document, ours, base),
      theirs: await edited(document, theirs, base),
    };
    const take = (side: 'ours' | 'theirs') => {
      const { content, conflicts } = mergeFile(document, files, () => side);
      const known = faultsOf(String(base));
      expect(faultsOf(String(content)).filter((fault) => !known.includes(fault))).toEqual([]);
      writeFileSync(fileOf(root, document), content);
      return conflicts.map((conflict) => reportOf(conflict));
    };
    return {
      files,
      conflicts: take('ours'),
      take,
      text: () => readFileSync(fileOf(root, document), 'utf8'),
      get: (node: string) => nodeOf(agent, document, node),
      paths: async () => (await allNodes(agent, document)).map(({ path }) => path),
    };
  }

  return { root, agent, edited, merge };
}

/** The merges of public projects that lie beside the corpus. */
export function realMerges() {
  const folder = join(CORPUS ?? '', '../merges');
  const cases = readdirSync(folder).filter((name) => !name.includes('.'));
  expect(cases.length).toBeGreaterThanOrEqual(25);
  return cases.map((name) => {
    const isScene = existsSync(join(folder, name, 'base.scene'));
    const files = ofEach((side) =>
      readFileSync(join(folder, name, `${side}.${isScene ? 'scene' : 'prefab'}`)),
    );
    return { name, files, isScene };
  });
}
