import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURE } from '@test/projects';
import { expect, it } from 'vitest';
import { pictureSize } from '../src/kinds';

it('takes no size from the memory behind a header that is cut short', () => {
  const png = readFileSync(join(FIXTURE, 'assets/textures/sparkle.png'));
  for (let length = 16; length < 24; length++)
    expect(() => pictureSize(png.subarray(0, length), 'a.png')).toThrow('a.png is not a readable image');
  expect(pictureSize(png.subarray(0, 24), 'a.png')).toEqual(pictureSize(png, 'a.png'));
});
