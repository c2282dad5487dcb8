import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO } from '@test/projects';
import { expect, it } from 'vitest';
import realNames from '../../creator-simulator/data/message-names.json';
import { BROADCASTS } from '../src/bridge';

const EXTENSION = join(REPO, 'packages/worker-extension');
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const namesIn = (text: string, pattern: RegExp) =>
  [...new Set([...text.matchAll(pattern)].map(([, name]) => name))].sort();

const page = read(REPO, 'docs/editor-messages.md');
const sources = readdirSync(join(EXTENSION, 'src'), { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.ts'),
);
const declarations = read(EXTENSION, 'src/creator/messages.ts');
const code = sources
  .map((file) => read(EXTENSION, 'src', file))
  .filter((text) => text !== declarations)
  .join('\n');
const MESSAGE = /'((?:scene|asset-db|builder|preview|project)\/[a-z-]+)'/g;

it('lists each message that the extension sends, with its evidence, and no other', () => {
  const used = namesIn(code, MESSAGE);
  expect(namesIn(page, /^\| `([a-z-]+\/[a-z-]+)`(?: †)? +\| (?:observed|typed|inferred) /gm)).toEqual(used);
  // The channel takes only declared names, and is the only way to Creator's own packages.
  expect(namesIn(declarations, MESSAGE)).toEqual(used);
  expect(namesIn(code, /Editor\.Message\.\w+\(\s*(\w+)/g)).toEqual(['EXTENSION_NAME', 'target']);
});

it('uses only names that Creator 3.8.8 has', () => {
  const missing = namesIn(code, MESSAGE).filter((name) => {
    const [target, message] = name.split('/');
    return !(realNames.packages as Record<string, string[]>)[target].includes(message);
  });
  expect(missing).toEqual([]);
});

it('lists each broadcast that the manifest subscribes to', () => {
  const { messages } = JSON.parse(read(EXTENSION, 'static/package.json')).contributions;
  const subscribed = Object.keys(messages).filter((name) => name.includes(':'));
  expect(subscribed.sort()).toEqual([...BROADCASTS].sort());
  expect(namesIn(page, /`([a-z-]+:[a-z-]+)`/g)).toEqual(subscribed);
});
