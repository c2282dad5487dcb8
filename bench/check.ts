import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CORPUS, copyCorpusProject, copyFixture, REPO, scratchFolder } from '../test-support/projects';
import { median, type Row } from './row';

const TARGET = 3;
const ROUNDS = 9;
const COPIES = 200;
const BUILT_LIBRARY = pathToFileURL(join(REPO, 'packages/worker-core/dist/index.js'));

/** Each measure is the first work of a new process, with the code loaded before the clock starts. */
const PROGRAM = `
  import { readdirSync, readFileSync } from 'node:fs';
  import { join } from 'node:path';
  import { checkFolder } from ${JSON.stringify(BUILT_LIBRARY)};

  function readAndParse(folder) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) readAndParse(path);
      else if (/\\.(meta|scene|prefab|mtl|pmtl|anim)$/.test(path)) JSON.parse(readFileSync(path, 'utf8') || '0');
    }
  }
  const [work, root] = process.argv.slice(2);
  const start = performance.now();
  if (work === 'check') checkFolder(root);
  else readAndParse(join(root, 'assets'));
  console.log(performance.now() - start);
`;

/** The fixture with many more scenes and prefabs, all full of nested instances and script components. */
function grownFixture(): string {
  const root = copyFixture();
  for (const folder of ['scenes', 'prefabs'].map((name) => join(root, 'assets', name))) {
    for (const name of readdirSync(folder).filter((file) => !file.endsWith('.meta'))) {
      const meta = JSON.parse(readFileSync(join(folder, `${name}.meta`), 'utf8'));
      for (let copy = 0; copy < COPIES; copy++) {
        cpSync(join(folder, name), join(folder, `${copy}-${name}`));
        writeFileSync(
          join(folder, `${copy}-${name}.meta`),
          JSON.stringify({ ...meta, uuid: randomUUID() }, null, 2),
        );
      }
    }
  }
  return root;
}

export async function coldCheck(): Promise<Row[]> {
  const program = join(scratchFolder(), 'cold-check.mjs');
  writeFileSync(program, PROGRAM);
  const projects: [string, string][] = [[`fixture × ${COPIES}`, grownFixture()]];
  for (const name of CORPUS ? ['cocos-test-projects', 'physics-3d'] : [])
    projects.push([name, copyCorpusProject(name)]);
  return projects.map(([name, root]) => {
    const time = (work: string): number => Number(execFileSync(process.execPath, [program, work, root]));
    const rounds = Array.from({ length: ROUNDS }, () => ({ parse: time('parse'), check: time('check') }));
    const [parse, check] = [
      median(rounds.map((round) => round.parse)),
      median(rounds.map((round) => round.check)),
    ];
    return {
      name: `Cold check, ${name}`,
      value: check / parse,
      target: TARGET,
      unit: '×',
      detail: `${check.toFixed(0)} ms against ${parse.toFixed(0)} ms to read and parse the same files`,
    };
  });
}
