import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO } from '@test/projects';
import { expect, it } from 'vitest';
import { CHINESE_REASONS, reasonInChinese } from '../src/view/reasons';

it('translates only wordings that the source still has', () => {
  const source = ['manager', 'worker-core', 'worker-extension', 'project-model', 'game-runner']
    .map((name) => join(REPO, 'packages', name, 'src'))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((path) => path.endsWith('.ts') && !path.endsWith('reasons.ts'))
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
  // A message may be put together at a full stop, a comma or one of these words.
  const pieces = Object.keys(CHINESE_REASONS).flatMap((english) =>
    english.split(/\{\}|[.,]|must be|\b(?:so|or)\b/),
  );
  expect(pieces.map((piece) => piece.trim()).filter((piece) => !source.includes(piece))).toEqual([]);
});

it('keeps names as they are, and leaves an unknown reason alone', () => {
  expect(reasonInChinese('The folder D:\\游戏 $& {2}. (a) does not exist.')).toBe(
    '文件夹 D:\\游戏 $& {2}. (a) 不存在。',
  );
  expect(reasonInChinese('EACCES: permission denied')).toBe('EACCES: permission denied');
});
