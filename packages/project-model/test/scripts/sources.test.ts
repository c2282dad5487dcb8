import { expect, it } from 'vitest';
import { scratchProject } from '../scratch-project';

it("takes a folder that JavaScript requires for the folder's index", () => {
  const { scripts } = scratchProject({
    'main.js': "require('./lib');",
    'Main.ts': "import './lib';",
    'lib/index.js': '',
    'lib/deep/part.cjs': "require('..');",
  });
  const importsOf = (name: string) => scripts.imports(`db://assets/${name}`);
  expect(['main.js', 'lib/deep/part.cjs', 'Main.ts'].map(importsOf)).toEqual([
    ['db://assets/lib/index.js'],
    ['db://assets/lib/index.js'],
    [],
  ]);
});

it('reads TypeScript whose extension is in capitals', () => {
  const { classes } = scratchProject({
    'Hero.TS': `import { _decorator, Component } from 'cc';
    @_decorator.ccclass('Hero') export class Hero extends Component { @_decorator.property speed: number = 2; }`,
  });
  expect(classes.find('Hero')[0]?.fields.speed).toEqual({ type: 'number', default: 2 });
});
