import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORPUS, corpusProjects, FIXTURE } from '@test/projects';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffTrees, revisionOf } from '../../src/compare';
import { CocosDocument } from '../../src/documents';
import { DocumentEditor } from '../../src/edit';
import { Project } from '../../src/project/project';
import { mapReferences, SceneTree } from '../../src/tree';
import { shortId } from '../../src/tree/hash';

const project = new Project(FIXTURE);
const { prefabs } = project.documents;
const uuidOf = (name) => project.assets.byUrl(`db://assets/prefabs/${name}.prefab`).uuid;
const read = (path) =>
  new CocosDocument(`db://assets/${path}`, readFileSync(join(FIXTURE, 'assets', path), 'utf8'));

/** An anonymous tree folds nothing. */
function unfolded(document, source = prefabs) {
  const tree = new SceneTree(document, source, document, { anonymous: true });
  tree.identify(tree.root);
  return tree;
}

const shown = (object) => [
  object.key,
  object.id,
  object.localID,
  mapReferences(object.fields, ({ key }) => key),
];
const foldedIn = (tree) => tree.root.subtreeUntil(({ fold }) => fold).filter(({ fold }) => fold);
const changesOf = (before, after) =>
  diffTrees(before, after).map(({ kind, node, component, after: now, fields }) => [
    kind,
    (node ?? component ?? now).key,
    fields,
  ]);

/** The Level, with an instance of a CoinRow for each id. */
function withRows(ids) {
  const editor = new DocumentEditor(read('scenes/Level.scene'), prefabs);
  for (const id of ids) {
    const row = editor.instantiate(editor.tree.root.children[0], uuidOf('CoinRow'), id);
    editor.draft.put(row.owner.element, 'fileId', id);
    editor.setField(row.children[0].components[1], 'value', 7);
    editor.setField(row.children[1], '_active', false);
  }
  return editor.finish();
}

describe('a tree whose instances are made when they are looked into', () => {
  test('holds what one that makes them all holds, in whichever order it is asked', () => {
    let folds = 0;
    for (const root of [FIXTURE, ...corpusProjects().map((name) => join(CORPUS, 'projects', name))]) {
      const { documents } = new Project(root);
      for (const document of documents.assets().map((asset) => documents.read(asset))) {
        if (!document.text.includes('cc.PrefabInstance')) continue;
        const whole = unfolded(document, documents.prefabs);
        const [byKey, byId, walked] = [1, 2, 3].map(() => new SceneTree(document, documents.prefabs));
        folds += foldedIn(walked).length;
        expect(revisionOf(walked)).toBe(revisionOf(whole));
        const [objects, nodes] = [whole.root.objects().reverse(), whole.nodes().reverse()];
        expect(objects.map(({ key }) => shown(byKey.byKey(key)))).toEqual(objects.map(shown));
        expect(nodes.map(({ id }) => shown(byId.byId(id)))).toEqual(nodes.map(shown));
        expect(walked.root.objects().reverse().map(shown)).toEqual(objects.map(shown));
      }
    }
    expect(folds).toBeGreaterThan(0);
  });

  test('tells apart two folded nodes whose keys give one id', () => {
    const address = unfolded(withRows(['a']))
      .nodes()
      .at(-1)
      .key.slice(1);
    const seen = new Map();
    let pair;
    for (let count = 0; !pair; count++) {
      const id = shortId('n', `row${count}${address}`);
      if (seen.has(id)) pair = [seen.get(id), `row${count}`];
      seen.set(id, `row${count}`);
    }
    const tree = new SceneTree(withRows(pair), prefabs);
    const [first, last] = pair.map((root) => root + address);
    const taken = shortId('n', last);
    expect(tree.byId(shortId('n', taken + first)).key).toBe(first);
    expect(tree.byId(taken).key).toBe(last);
  });

  test('shows every difference in an override, and looks into no other instance', () => {
    const before = withRows(['a', 'b', 'c']);
    const indexesOf = (type) =>
      [...before.elements.keys()].filter((i) => before.elements[i].__type__ === type);
    const [overrides, targets] = ['CCPropertyOverrideInfo', 'cc.TargetInfo'].map(indexesOf);
    const donor = fc.constantFrom(...overrides).map((index) => before.elements[index]);
    const damage = fc.oneof(
      fc.tuple(fc.constantFrom(...overrides), fc.constantFrom('value', 'propertyPath', 'targetInfo'), donor),
      fc.tuple(
        fc.constantFrom(...targets),
        fc.constant('localID'),
        donor.map((each) => before.follow(each.targetInfo)),
      ),
      fc.tuple(
        fc.constantFrom(...indexesOf('cc.PrefabInstance')),
        fc.constant('propertyOverrides'),
        fc.constant({}),
      ),
      fc.tuple(
        fc.constantFrom(...indexesOf('cc.TargetOverrideInfo')),
        fc.constant('target'),
        fc.constant({}),
      ),
    );
    fc.assert(
      fc.property(damage, ([index, key, from]) => {
        const elements = before.elements.with(index, { ...before.elements[index], [key]: from[key] });
        const after = new CocosDocument(before.url, JSON.stringify(elements));
        const trees = [before, after].map((document) => new SceneTree(document, prefabs));
        expect(changesOf(...trees)).toEqual(changesOf(unfolded(before), unfolded(after)));
        expect(foldedIn(trees[1]).filter(({ key }) => /^[abc]$/.test(key)).length).toBeGreaterThan(1);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('shows a change to a nested prefab, and one that an editor has made', () => {
    const document = withRows(['a']);
    const coin = new DocumentEditor(prefabs(uuidOf('Coin')), prefabs);
    coin.setField(coin.tree.root.children[0], '_active', false);
    const changed = coin.finish();
    const later = (uuid) => (uuid === uuidOf('Coin') ? changed : prefabs(uuid));
    const [before, after] = [prefabs, later].map((source) => new SceneTree(document, source));
    expect(changesOf(before, after)).toEqual(changesOf(unfolded(document), unfolded(document, later)));
    expect(changesOf(before, after).filter(([, key]) => key.startsWith('a|'))).toHaveLength(3);

    const editor = new DocumentEditor(document, prefabs);
    editor.setField(editor.tree.byKey('a'), '_active', false);
    expect(changesOf(new SceneTree(document, prefabs), editor.tree)).toEqual([['set', 'a', ['_active']]]);
  });
});
