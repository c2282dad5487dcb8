import { FIXTURE } from '@test/projects';
import { expect, it } from 'vitest';
import { Project } from '../../src/index';
import { runRules, SCRIPT_RULES } from '../../src/rules';

const MENU = 'db://assets/scripts/Menu.ts';

it.each([
  ['db://assets/New.ts', "@ccclass('Menu')\nclass A {}", [MENU]],
  ['db://assets/New.ts', "@ccclass('Menu')\nclass A {{", [MENU]],
  ['db://assets/New.ts', "/*\n@ccclass('Menu')\n*/", []],
  [MENU, "@ccclass('Menu')\nclass A {}", []],
])('names the other script with a class that %s gets from %j', (url, text, others) => {
  const problems = runRules(SCRIPT_RULES, { project: new Project(FIXTURE), url, text });
  expect(problems.map(({ other }) => other)).toEqual(others);
});
