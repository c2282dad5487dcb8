import { parseArgs } from 'node:util';
import { removeScratchFolders } from '../test-support/projects';
import { editorActions, gameActions, smallActions, tenfoldActions, usualActions } from './actions';
import { coldCheck } from './check';
import { diagnosticsAgain } from './diagnostics';
import { gameCommand } from './game';
import { falseSuccesses } from './honesty';
import { jobs } from './jobs';
import { largeWrite } from './large-write';
import { managerCosts, readLatency } from './manager';
import { largeMerge } from './merge';
import { pictureAgain } from './picture';
import { publicGameActions } from './public-games';
import type { Row, Suite } from './row';
import { runs } from './run';
import { tenTimes } from './scale';
import { unusualShapes } from './shapes';
import { editorMessages, tokenCosts } from './tokens';

const SUITES: Record<string, Suite> = {
  tokens: tokenCosts,
  jobs,
  messages: editorMessages,
  honesty: falseSuccesses,
  read: readLatency,
  write: largeWrite,
  picture: pictureAgain,
  merge: largeMerge,
  scale: tenTimes,
  manager: managerCosts,
  game: gameCommand,
  run: runs,
  check: coldCheck,
  diagnostics: diagnosticsAgain,
  shapes: unusualShapes,
  small: smallActions,
  usual: usualActions,
  tenfold: tenfoldActions,
  games: publicGameActions,
  editor: editorActions,
  engine: gameActions,
};

const { positionals, values } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const only = new RegExp(values.only ?? '');
const unknown = positionals.find((name) => !(name in SUITES));
if (unknown) throw new Error(`There is no suite ${unknown}. There are: ${Object.keys(SUITES).join(', ')}.`);

function print({ name, value, target, unit, detail }: Row): void {
  const missed = target !== undefined && !(value <= target);
  const verdict = target === undefined ? '' : `${missed ? 'MISSED' : 'met'} (≤ ${target})`;
  console.log(
    `${name.padEnd(44)} ${`${Number(value.toFixed(2))} ${unit}`.padEnd(16)} ${verdict.padEnd(16)} ${detail}`,
  );
  if (missed) process.exitCode = 1;
}

for (const [name, run] of Object.entries(SUITES)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  try {
    (await run((measurement) => only.test(measurement.name))).forEach(print);
  } finally {
    removeScratchFolders();
  }
}
