import { expect, it } from 'vitest';
import { Imports } from '../src/creator/imports';

it('forgets the oldest import past 100,000 assets', () => {
  const imports = new Imports('.', 1);
  for (let count = 0; count <= 100_000; count++) imports.note(`asset ${count}`, 2);
  expect([0, 1, 100_000].map((count) => imports.timeOf(`asset ${count}`))).toEqual([1, 2, 2]);
});
