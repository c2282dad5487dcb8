import { expect, it } from 'vitest';
import { diffTrees } from '../../src/compare';
import { CocosDocument } from '../../src/documents';
import { DocumentEditor } from '../../src/edit';
import { SceneTree } from '../../src/tree';

const link = (__id__: number) => ({ __id__ });
const node = (_id: string, more = {}) => ({ __type__: 'cc.Node', _id, _lpos: { x: 0 }, ...more });
const ELEMENTS = [
  { __type__: 'cc.SceneAsset', scene: link(1) },
  { __type__: 'cc.Scene', _children: [link(2), link(3), link(4)] },
  node('holder', { _components: [link(5)] }),
  node('a'),
  node('b'),
  { __type__: 'Script', node: link(2), target: link(3), data: link(6) },
  { __type__: 'Data', inner: [link(7)] },
  { __type__: 'Data', value: 1, ring: null },
];
const missing = () => 'missing' as const;
const documentOf = (elements) => new CocosDocument('db://assets/a.scene', '', elements);
const treeOf = (elements) => new SceneTree(documentOf(elements), missing);
const setIn = (after: SceneTree) =>
  diffTrees(treeOf(ELEMENTS), after).flatMap((change) => (change.kind === 'set' ? change.fields : []));

it.each([
  ['its link leads to another node', ELEMENTS.with(3, ELEMENTS[4]).with(4, ELEMENTS[3]), ['target']],
  ['a nested object has another value', ELEMENTS.with(7, { ...ELEMENTS[7], value: 2 }), ['data']],
  ['a nested object has one more', ELEMENTS.with(7, { ...ELEMENTS[7], toString: 2 }), ['data']],
  ['a nested object is gone', ELEMENTS.slice(0, 7), ['data']],
  [
    'nested objects form a ring, which reads as null',
    ELEMENTS.with(7, { ...ELEMENTS[7], ring: link(6) }),
    [],
  ],
])('compares a component whose element both versions share, when %s', (_, elements, fields) => {
  expect(setIn(treeOf(elements))).toEqual(fields);
});

it('sees an edit that is only in the tree so far', () => {
  const editor = new DocumentEditor(documentOf(ELEMENTS), missing);
  editor.setField(editor.tree.root.children[1], '_name', 'Other');
  expect(setIn(editor.tree)).toEqual(['_name']);
});
