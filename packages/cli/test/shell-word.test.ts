import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { shellWord } from '../src/support/shell-word';

it.skipIf(process.platform === 'win32')('a path in a printed command stays that path', () => {
  for (const path of ['/a b/游戏', '/$HOME', '/`echo a`', '/it\'s "$(echo a)"', '/a\\'])
    expect(execFileSync('sh', ['-c', `printf %s ${shellWord(path)}`], { encoding: 'utf8' })).toBe(path);
});

it('on Windows, one that PowerShell would expand gets single quotes', () => {
  expect(shellWord('C:\\a b', 'win32')).toBe('"C:\\a b"');
  expect(shellWord("C:\\it's $a", 'win32')).toBe("'C:\\it''s $a'");
});
