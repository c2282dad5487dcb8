import { expect, test } from 'vitest';
import { engineClass, engineClasses } from '../../src/classes';
import { propertiesOfClass } from '../../src/components';
import * as registry from '../../src/components/registry';
import { scratchProject } from '../scratch-project';

const behaviours = Object.values(registry).flatMap((family) => Object.entries(family));

test('each behaviour is of an engine class, and no class has two', () => {
  const ids = behaviours.map(([id]) => id);
  expect(ids.filter((id, index) => engineClass(id)?.id !== id || ids.indexOf(id) !== index)).toEqual([]);
});

test('a behaviour names only properties that its class, or a subclass, has', () => {
  const { classes } = scratchProject({});
  const unknown = behaviours.flatMap(([id, behaviour]) => {
    const { setters, ldrSetters, choices, adjustedByCreator = [], switches = [] } = behaviour;
    const family = engineClasses().filter((info) => classes.isA(info.id, id));
    return [
      ...Object.keys({ ...setters, ...ldrSetters, ...choices }),
      ...adjustedByCreator,
      ...switches.flatMap(({ properties = [], toggle }) => [...properties, toggle]),
    ]
      .filter((name) => !family.some((info) => propertiesOfClass(classes, info).find(name)))
      .map((name) => `${id}.${name}`);
  });
  expect(unknown).toEqual([]);
});
