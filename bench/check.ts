import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GAMES } from '../test-support/games';
import { CLI, PLAIN_ENV } from '../test-support/home';
import { CORPUS, copyCorpusProject, copyFixture } from '../test-support/projects';
import { median, type Row, ratioRow } from './row';

/** A checkout of aaronhg/coir, the best peer at this job. */
const PEER = process.env.COCOS_MCP_COIR ?? '';
const TARGET = 0.5;
const ROUNDS = 5;
const COPIES = 200;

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

/** A whole command. Both programs exit with an error when they find one, so a report is what shows that it ran. */
function timeOf(...args: string[]): number {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    env: PLAIN_ENV,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (!stdout) throw new Error(`${args.join(' ')} reported nothing. ${stderr}`);
  return performance.now() - start;
}

export async function coldCheck(): Promise<Row[]> {
  if (!PEER) {
    console.log('Cold check: not run, as COCOS_MCP_COIR is not set.');
    return [];
  }
  const projects: [string, string][] = [[`fixture × ${COPIES}`, grownFixture()]];
  for (const name of CORPUS ? ['cocos-test-projects', 'physics-3d'] : [])
    projects.push([name, copyCorpusProject(name)]);
  for (const name of GAMES ? readdirSync(GAMES) : []) projects.push([name, join(GAMES, name)]);
  return projects.map(([name, root]) => {
    const peer = (...command: string[]): number => timeOf(join(PEER, 'src/cli.js'), '-C', root, ...command);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: timeOf(CLI, 'check', root),
      theirs: peer('check') + peer('verify', '--all'),
    }));
    const [ours, theirs] = [
      median(rounds.map(({ ours }) => ours)),
      median(rounds.map(({ theirs }) => theirs)),
    ];
    return ratioRow(`Cold check, ${name}`, ours, theirs, TARGET, "coir's check and verify --all");
  });
}
