import { writeFileSync } from 'node:fs';
import { Project } from '@cocos-mcp/project-model';
import { batch, fileOf, textOf } from '@test/documents';
import { engines } from '@test/engine-recorded';
import { inProcess } from '@test/in-process';
import { copyCorpusProject, copyFixture, hasCorpus } from '@test/projects';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FIXTURE_DOCUMENTS, randomOp, snapshot } from './support/random-edits';

const rounded = (value) =>
  JSON.parse(
    JSON.stringify(value, (_, item) =>
      typeof item === 'number' ? Math.round(item * 1000) / 1000 + 0 : item,
    ),
  );
const vector = ({ x, y, z }) => [x, y, z];

/** The values that random edits touch, as the engine has them; nodes are named by their place in the tree. */
function engineView(cc, root) {
  const nodes = [];
  root.walk((node) => nodes.push(node));
  if (root instanceof cc.Scene) nodes.shift();
  const place = (target) => {
    const node = target?.node ?? target;
    const attached = !target?.node || node.components.includes(target);
    return target && attached && nodes.includes(node) ? nodes.indexOf(node) : null;
  };
  return nodes.map((node) => {
    const part = (name, read) => {
      const component = node.components.find(
        (other) => cc.js.getClassName(other).replace('cc.', '') === name,
      );
      return component && read(component);
    };
    return {
      name: node.name,
      active: node.active,
      transform: [node.position, node.eulerAngles, node.scale].map(vector),
      components: node.components.length,
      Label: part('Label', ({ string, fontSize }) => [string, fontSize]),
      Sprite: part('Sprite', ({ color }) => `#${color.toHEX('#rrggbbaa')}`),
      Button: part('Button', (button) => [
        place(button._target),
        button.clickEvents.map(
          (event) => event && [place(event.target), event.handler, event.customEventData],
        ),
      ]),
      Coin: part('Coin', (coin) => [coin.value, place(coin.reveals), place(coin.icon)]),
      Level: part('Level', (level) => [
        level.luckyCoins.map(place),
        level.milestones.map(({ score, message }) => [score, message]),
      ]),
    };
  });
}

function ourView(nodes) {
  const ids = [...nodes.keys()];
  const place = (reference) => (reference ? ids.indexOf(reference.node ?? reference) : null);
  return [...nodes.values()].map(({ values, types, components: { Label, Sprite, Button, Coin, Level } }) => ({
    name: values.name,
    active: values.active,
    transform: [values.position, values.rotation, values.scale],
    components: types.length,
    Label: Label && [Label.string, Label.fontSize],
    Sprite: Sprite?.color.padEnd(9, 'f'),
    Button: Button && [
      place(Button.target),
      Button.clickEvents.map((event) => event && [place(event.target), event.handler, event.customEventData]),
    ],
    Coin: Coin && [Coin.value, place(Coin.reveals), place(Coin.icon)],
    Level: Level && [
      Level.luckyCoins.map(place),
      Level.milestones.map(({ score, message }) => [score, message]),
    ],
  }));
}

/** Edits each document `rounds` times over, and has the engine load each result. Gives the number of files loaded. */
async function editAndLoad(startEngine, root, documents, rounds, prefabs) {
  const agent = inProcess(root);
  const engine = await startEngine(root);
  const dice = fc.sample(fc.noBias(fc.array(fc.nat(), { minLength: 24, maxLength: 24 })), {
    seed: 388,
    numRuns: documents.length * rounds * 12,
  });
  let loaded = 0;
  for (const document of documents) {
    const original = textOf(root, document);
    const known = await engine.expand(document);
    for (let round = 0; round < rounds && known.notImported.length === 0; round++) {
      let nodes = await snapshot(agent, document);
      const applied = [];
      for (const numbers of dice.splice(0, 12)) {
        const op = randomOp(nodes, numbers, prefabs);
        const { body } = await batch(agent, document, op);
        expect(body.status, JSON.stringify([document, op, body])).not.toBe('partial');
        if (body.status !== 'applied') continue;
        applied.push(op);
        nodes = await snapshot(agent, document);
      }
      const { root: built, errors } = await engine.expand(document);
      const story = `${document} after ${JSON.stringify(applied)}`;
      expect(
        errors.filter((error) => !known.errors.includes(error)),
        story,
      ).toEqual([]);
      expect(rounded(engine.ask(engineView, engine.cc, built)), story).toEqual(rounded(ourView(nodes)));
      if (applied.length > 0) loaded++;
      writeFileSync(fileOf(root, document), original);
    }
  }
  engine.close();
  return loaded;
}

describe.each(engines('loading edited files in the engine'))(
  'edited files in %s',
  { timeout: 900_000 },
  (_, { startEngine, isReal }) => {
    it('the fixture, with instances three deep, loads with the values that were verified', async () => {
      const rounds = isReal ? 40 : 4;
      expect(await editAndLoad(startEngine, copyFixture(), FIXTURE_DOCUMENTS, rounds)).toBe(4 * rounds);
    });

    if (!isReal) return;
    it.runIf(hasCorpus('loading edited corpus files'))('so do real scenes and prefabs', async () => {
      const root = copyCorpusProject('cocos-test-projects');
      const urls = new Project(root).documents
        .assets()
        .map(({ url }) => url)
        .filter((url) => url.includes('/cases/ui/'));
      const prefab = 'db://assets/misc/TestList/ListItem.prefab';
      expect(await editAndLoad(startEngine, root, urls, 1, [prefab])).toBeGreaterThan(60);
    });
  },
);
