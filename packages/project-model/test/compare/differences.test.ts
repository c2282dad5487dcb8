import { expect, test } from 'vitest';
import { differences, diffTrees, isImportOf, matchNewObjects, overlap } from '../../src/compare';
import { CocosDocument } from '../../src/documents';
import { SceneTree } from '../../src/tree';

/** A prefab whose root has these children, given as `[fileId, name, other fields]`. */
function prefab(...children) {
  const nodes = [['top', 'Root', { _children: children.map((_, i) => ({ __id__: i + 2 })) }], ...children];
  const elements = [
    { __type__: 'cc.Prefab', data: { __id__: 1 } },
    ...nodes.map(([fileId, _name, fields]) => ({
      __type__: 'cc.Node',
      _name,
      _prefab: { fileId },
      ...fields,
    })),
  ];
  return new SceneTree(new CocosDocument('db://assets/P.prefab', JSON.stringify(elements)), () => 'missing');
}

const base = prefab(['a', 'A'], ['b', 'B']);

test('differences say which object differs and how, and overlap where two versions changed one thing', () => {
  const ours = differences(prefab(['a', 'A', { _layer: 1, _active: false }]), base);
  const theirs = differences(prefab(['a', 'A', { _layer: 2 }], ['b', 'B'], ['c', 'C']), base);
  expect(ours).toEqual([
    { key: 'a', aspect: 'value', path: ['_active'] },
    { key: 'a', aspect: 'value', path: ['_layer'] },
    { key: 'b', aspect: 'existence' },
  ]);
  expect(overlap(ours, theirs)).toEqual([{ key: 'a', aspect: 'value', path: ['_layer'] }]);
});

test('new ids are no difference, and a new order of the old ids is one', () => {
  expect(differences(prefab(['x', 'A'], ['y', 'B']), base)).toEqual([]);
  expect(differences(prefab(['x', 'A'], ['y', 'C']), base)).toEqual([
    { key: 'b', aspect: 'value', path: ['_name'] },
  ]);
  expect(differences(prefab(['b', 'B'], ['a', 'A']), base)).toMatchObject([{ aspect: 'place' }]);
});

test('new objects with other ids are matched by name, and diffed as themselves', () => {
  const planned = prefab(['a', 'A'], ['b', 'B'], ['c', 'C'], ['d', 'D']);
  const found = prefab(['a', 'A'], ['b', 'B'], ['x', 'C'], ['y', 'D', { _layer: 1 }]);
  expect(diffTrees(planned, found)).toHaveLength(4);
  expect(diffTrees(planned, found, matchNewObjects(planned, found, base))).toMatchObject([
    { kind: 'set', before: { key: 'd' }, after: { key: 'y' }, fields: ['_layer'] },
  ]);
});

test('an import may add members and rename, but not lose or change one', () => {
  const written = { _name: 'a', list: [{ x: 1, y: null }] };
  expect(isImportOf({ _name: 'b', list: [{ x: 1, y: null, z: 2 }] }, written)).toBe(true);
  expect(isImportOf({ _name: 'a', list: [{ x: 1 }] }, written)).toBe(false);
  expect(isImportOf({ _name: 'a', list: [{ x: 2, y: null }] }, written)).toBe(false);
});
