import { writeFileSync } from 'node:fs';
import { fileOf, textOf } from '@test/documents';
import { MENU } from '@test/editor-driver';
import { copyFixture } from '@test/projects';
import { expect, it } from 'vitest';
import { meaningOf } from './meaning';

const root = copyFixture();
const [text, meaning] = [textOf(root, MENU), meaningOf(root, MENU)];

it.each([
  ["a node's place", true, ({ mascot }) => (mascot._lpos.x += 1)],
  ["a node's layer", true, ({ mascot }) => (mascot._layer = 1)],
  ["a component's value", true, ({ label }) => (label._isBold = !label._isBold)],
  ['the ambient light', true, ({ ambient }) => (ambient._skyColor.x += 0.1)],
  ['the size that a text gives', false, ({ size }) => (size.width += 1)],
])('the judge: a change of %s counts: %s', (_, counts, change) => {
  const elements = JSON.parse(text);
  const first = (test) => elements.find(test);
  const label = first(({ __type__, _overflow }) => __type__ === 'cc.Label' && _overflow === 0);
  change({
    label,
    mascot: first(({ _name }) => _name === 'Mascot'),
    ambient: first(({ __type__ }) => __type__ === 'cc.AmbientInfo'),
    size: first(({ _contentSize, node }) => _contentSize && node.__id__ === label.node.__id__)._contentSize,
  });
  writeFileSync(fileOf(root, MENU), JSON.stringify(elements));
  expect(JSON.stringify(meaningOf(root, MENU)) !== JSON.stringify(meaning)).toBe(counts);
});
