import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { engineClass, engineEnum } from '@cocos-mcp/project-model/classes';
import { allNodes, batch, nodeOf, textOf } from '@test/documents';
import { CORPUS, copyCorpusProject, corpusProjects, hasCorpus } from '@test/projects';
import { serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

function expectedFiles(name) {
  const folder = join(CORPUS, 'expected', name);
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.json'))
    .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
    .map((expected) => ({ ...expected, url: `db://${expected.file}` }));
}

const VECTOR = /^(x,y(,z(,w)?)?|width,height)$/;

/** Whether a value that `get` shows is the one in the engine's dump, which rounds its numbers. */
function agrees(shown, dumped, context) {
  if (typeof dumped === 'number') return Math.abs(context.number(shown) - dumped) < 0.0011;
  if (dumped === null || typeof dumped !== 'object') return shown === dumped;
  if (shown === null || shown === undefined) return false;
  if (Array.isArray(dumped)) {
    return (
      shown.length === dumped.length && dumped.every((item, index) => agrees(shown[index], item, context))
    );
  }
  const keys = Object.keys(dumped);
  if (VECTOR.test(keys.join())) return agrees(shown, Object.values(dumped), context);
  if (keys.join() === 'r,g,b,a') {
    return shown.padEnd(9, 'f') === `#${Buffer.from(Object.values(dumped)).toString('hex')}`;
  }
  if ('uuid' in dumped) return [shown, `${shown}/spriteFrame`].includes(dumped.url) || shown === dumped.uuid;
  if (shown.outsideTree) return shown.outsideTree === dumped.node.split('/').at(-1);
  // The dump takes any object with a `node` for a component.
  if ('node' in dumped) return context.pathOf(shown.node ?? shown) === dumped.node;
  if ('handler' in dumped) {
    const component = (dumped._componentId || dumped.component).replace(/^cc\./, '');
    const { target, handler, customEventData } = dumped;
    return (
      agrees(shown, { target, component }, context) &&
      shown.handler === handler &&
      shown.customEventData === customEventData
    );
  }
  // An engine object inside a script is dumped by its saved names, and shown by the Inspector's.
  if ('_bakeable' in dumped)
    return shown.lightmapSize === dumped._lightmapSize && shown.bakeable === dumped._bakeable;
  return keys.every((key) => key === '__type__' || agrees(shown[key], dumped[key], context));
}

function disagreements(node, expected, paths) {
  const problems = [];
  const compare = (label, shown, dumped, enumName) => {
    const members = { ...engineEnum(enumName), ...paths.layers };
    const number = (value) =>
      typeof value === 'number'
        ? value
        : [value].flat().reduce((sum, name) => sum + (engineEnum(enumName)?.[name] ?? members[name]), 0);
    if (agrees(shown, dumped, { number, pathOf: (reference) => paths.byId.get(reference) ?? reference }))
      return;
    problems.push(`${expected.path} ${label}: ${JSON.stringify(shown)} is not ${JSON.stringify(dumped)}`);
  };
  compare('rotation', node.rotation, expected.euler);
  compare('layer', node.layer, expected.layer, 'Layers.Enum');
  for (const key of ['active', 'position', 'scale']) compare(key, node[key], expected[key]);
  compare('prefab', node.prefab, expected.prefab);
  compare('contentUnknown', node.contentUnknown, expected.contentUnknown);
  const components = Object.values(node.components);
  expected.components.forEach(({ type, enabled, props }, index) => {
    const shown = components[index];
    compare(`${type}.enabled`, shown.enabled, enabled);
    for (const [name, dumped] of Object.entries(props ?? {})) {
      // A Button with no target stands for its own node.
      if (name === 'target' && 'interactable' in shown) shown.target ??= node.id;
      const value =
        { _illuminanceHDR: shown._illuminanceHDR ?? shown.illuminance, alignFlags: alignFlags(shown) }[
          name
        ] ?? shown[name];
      compare(`${type}.${name}`, value, dumped, engineClass(type)?.props[name]?.enum);
    }
  });
  return problems;
}

function alignFlags(widget) {
  const bits = { Top: 1, VerticalCenter: 2, Bottom: 4, Left: 8, HorizontalCenter: 16, Right: 32 };
  return Object.entries(bits).reduce((sum, [side, bit]) => sum + (widget[`isAlign${side}`] ? bit : 0), 0);
}

/** One stored value of each kind that the node has, with another value for it. */
function editsFor(node) {
  const { Label, Sprite, Button, UITransform } = node.components;
  const [x, y, z] = node.position;
  return [
    { props: { position: [x + 1.5, y, z] } },
    // A root has its file's name.
    node.path.slice(1).includes('/') && { props: { name: `${node.name} 改` } },
    Label && { components: { Label: { string: `${Label.string}\n"二"`, fontSize: Label.fontSize + 1 } } },
    Sprite && { components: { Sprite: { color: '#01020304' } } },
    Button && { components: { Button: { interactable: !Button.interactable } } },
    UITransform && { props: { anchor: [0.125, 0.25] } },
  ].filter(Boolean);
}

describe.runIf(hasCorpus('the comparison with the corpus'))('real projects', () => {
  const names = corpusProjects();
  let served;
  let roots;
  const agentFor = (name) => {
    const projectId = served.projectIds[names.indexOf(name)];
    return {
      root: roots[names.indexOf(name)],
      call: (action, args) => served.call(action, { projectId, ...args }),
      ok: (action, args) => served.ok(action, { projectId, ...args }),
    };
  };
  beforeAll(async () => {
    roots = names.map(copyCorpusProject);
    served = await serve(roots);
  });
  afterAll(() => served?.close());

  it.each(names)('%s: tree and get agree with the engine', { timeout: 600_000 }, async (name) => {
    const agent = agentFor(name);
    const settings = JSON.parse(readFileSync(join(agent.root, 'settings/v2/packages/project.json'), 'utf8'));
    const groups =
      settings.physics?.collisionGroups?.map(({ name, index }) => ({ name, value: 1 << index })) ?? [];
    const layers = Object.fromEntries(
      [...groups, ...(settings.layer ?? [])].map(({ name, value }) => [name, value]),
    );
    const problems = [];
    for (const expected of expectedFiles(name)) {
      const nodes = await allNodes(agent, expected.url);
      const outline = (list, typeOf) =>
        list.map((node) => [node.path, node.active, node.components.map(typeOf)]);
      expect(outline(nodes, String), expected.url).toEqual(outline(expected.nodes, ({ type }) => type));
      expect(new Set(nodes.map(({ id }) => id)).size).toBe(nodes.length);
      const byId = new Map(nodes.map(({ id, path }) => [id, path]));
      for (const [index, { id }] of nodes.entries()) {
        const node = await nodeOf(agent, expected.url, id, true);
        for (const problem of disagreements(node, expected.nodes[index], { byId, layers }))
          problems.push(`${expected.url} ${problem}`);
      }
    }
    // The dump has a script's fields as its prefab stores them. Two instances override this list, and we apply that.
    const overridden = /Main\.scene Canvas\/Debug\/Velocity[XY]Controller \w+\.eventHandlers: .*setVelocity/;
    expect(problems.filter((problem) => !overridden.test(problem))).toEqual([]);
  });

  it.each(names)(
    '%s: setting stored values and setting them back restores every file',
    { timeout: 600_000 },
    async (name) => {
      const agent = agentFor(name);
      let edited = 0;
      for (const { url } of expectedFiles(name)) {
        const nodes = await allNodes(agent, url);
        const instances = nodes.filter((node) => node.prefab);
        const plain = nodes.filter(
          ({ path }) => !instances.some((root) => `${path}/`.startsWith(`${root.path}/`)),
        );
        const having = (type) => plain.find((node) => node.components.includes(type));
        const ops = [];
        for (const { id } of new Set(
          [plain.at(-1), having('cc.Label'), having('cc.Button')].filter(Boolean),
        )) {
          for (const edit of editsFor(await nodeOf(agent, url, id, true)))
            ops.push({ op: 'set', node: id, ...edit });
        }
        const renamed = instances.find(({ name }) =>
          textOf(agent.root, url).includes(`"value": ${JSON.stringify(name)}`),
        );
        if (renamed) ops.push({ op: 'set', node: renamed.id, props: { name: 'Renamed' } });
        if (ops.length === 0) continue;
        const original = textOf(agent.root, url);
        const { body } = await batch(agent, url, ...ops);
        expect(body, url).toMatchObject({ status: 'applied', verification: { status: 'verified' } });
        expect(textOf(agent.root, url)).not.toBe(original);
        const undo = body.manifest.changes.map(({ id, component, property, before }) => ({
          op: 'set',
          node: id,
          component,
          props: { [property]: before },
        }));
        expect((await batch(agent, url, ...undo)).body.status, url).toBe('applied');
        expect(textOf(agent.root, url) === original, url).toBe(true);
        edited++;
      }
      expect(edited).toBeGreaterThan(5);
    },
  );
});
