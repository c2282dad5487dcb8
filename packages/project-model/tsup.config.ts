import { existsSync, readdirSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { library } from '../../tsup.base';

const folders = readdirSync('src').filter((name) => existsSync(`src/${name}/index.ts`));
const entries = Object.fromEntries(folders.map((name) => [name, `src/${name}/index.ts`]));

// Split, so that every entry has the same classes.
export default defineConfig({
  ...library({ index: 'src/index.ts', ...entries }),
  splitting: true,
  clean: true,
});
