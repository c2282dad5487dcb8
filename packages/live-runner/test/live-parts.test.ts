import { join } from 'node:path';
import { actionsOf } from '@cocos-mcp/contract';
import { writeFiles } from '@test/editor-driver';
import { scratchFolder } from '@test/projects';
import { describe, expect, test } from 'vitest';
import { CASES } from '../src/cases';
import { differences } from '../src/live/comparison';
import { findCreator } from '../src/live/find-creator';
import { buildMatrix } from '../src/live/matrix';
import { redact } from '../src/live/redact';

describe('the matrix', () => {
  const actions = actionsOf().map(({ name }) => name);

  test('has a case for every action of the contract', () => {
    expect(buildMatrix(actions, CASES).holes).toEqual([]);
  });

  test('shows a hole', () => {
    const { holes, lines } = buildMatrix(
      actions,
      CASES.filter(({ id }) => id !== 'LIVE-SYS-001'),
    );
    expect(holes).toEqual(['system_control.list_projects']);
    expect(lines.join('\n')).toMatch(/list_projects +MISSING/);
  });

  test('has distinct, well-formed ids', () => {
    const ids = CASES.map(({ id }) => id).filter((id) => /^LIVE-[A-Z]+-\d{3}$/.test(id));
    expect(new Set(ids).size).toBe(CASES.length);
  });
});

describe('finding Creator', () => {
  const mac = 'CocosCreator.app/Contents/MacOS/CocosCreator';

  test('takes the variable first, then the newest supported install', () => {
    const home = scratchFolder();
    const machine = { env: {}, home, installFolders: [join(home, 'usual'), join(home, 'absent')] };
    writeFiles(home, {
      'usual/3.8.7/CocosCreator.exe': '',
      'usual/4.0.0/CocosCreator.exe': '',
      'usual/notes.txt': '',
    });
    expect(() => findCreator(machine)).toThrow(/Found no Cocos Creator.*--simulator/);

    writeFiles(home, { 'usual/3.8.8/CocosCreator.exe': '' });
    expect(findCreator(machine)).toBe(join(home, 'usual/3.8.8/CocosCreator.exe'));

    const listed = [
      { version: '3.8.10', file: join(home, '编辑器', 'CocosCreator.app') },
      { version: '3.8.11', file: join(home, 'uninstalled') },
    ];
    writeFiles(home, {
      [`编辑器/${mac}`]: '',
      '.Cocos/profiles/editor.json': JSON.stringify({ editor: { Creator3D: listed } }),
    });
    expect(findCreator(machine)).toBe(join(home, '编辑器', mac));

    const given = (path: string) =>
      findCreator({ ...machine, env: { COCOS_CREATOR_PATH: join(home, path) } });
    expect(given('usual/3.8.7')).toBe(join(home, 'usual/3.8.7/CocosCreator.exe'));
    expect(() => given('nowhere')).toThrow('COCOS_CREATOR_PATH');
  });
});

describe('the reply comparison', () => {
  test('names each place that differs, and ignores rounding', () => {
    const creator = { same: [0.1 + 0.2], dump: { type: 'Float', extra: true, list: [1, 2] } };
    const simulator = { same: [0.3], dump: { type: 'Number', list: [1] }, unanswered: null };
    expect(differences(creator, simulator)).toEqual([
      { probe: 'dump', at: 'type', creator: '"Float"', simulator: '"Number"' },
      { probe: 'dump', at: 'extra', creator: 'true', simulator: 'absent' },
      { probe: 'dump', at: 'list.1', creator: '2', simulator: 'absent' },
      { probe: 'unanswered', at: '', creator: 'absent', simulator: 'null' },
    ]);
  });

  test('leaves no personal path, in any spelling', () => {
    const project = 'C:\\Users\\Li Lei\\game';
    const texts = [
      `${project}\\a`,
      'C:/Users/Li Lei/game/a',
      JSON.stringify(project),
      'at /Users/li/x.js:1',
      'D:\\Cocos\\a',
      'db://assets/home/a',
    ];
    expect(redact(texts, { [project]: '<project>' })).toEqual([
      '<project>\\a',
      '<project>/a',
      '"<project>"',
      'at <path>',
      '<path>',
      'db://assets/home/a',
    ]);
  });
});
