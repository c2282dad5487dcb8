import { PACKAGE_VERSION } from '@cocos-mcp/contract';
import type { Command } from 'commander';
import { addBridge } from './commands/bridge';
import { addCall } from './commands/call';
import { addCheck } from './commands/check';
import { addConfig } from './commands/config';
import { addDiff } from './commands/diff';
import { addDoctor } from './commands/doctor';
import { addEngine } from './commands/engine';
import { addGitSetup } from './commands/git-setup';
import { addInit } from './commands/init';
import { addInstall } from './commands/install';
import { addMerge } from './commands/merge';
import { addPlaytest } from './commands/playtest';
import { addPort } from './commands/port';
import { addRun } from './commands/run';
import { addServe } from './commands/serve';
import { addSize } from './commands/size';
import { addStdio } from './commands/stdio';
import { runProgram } from './support/run-program';

/** In the order of `--help`. */
const COMMANDS: ((program: Command) => void)[] = [
  addInit,
  addInstall,
  addConfig,
  addServe,
  addStdio,
  addDoctor,
  addPort,
  addCall,
  addCheck,
  addSize,
  addRun,
  addPlaytest,
  addEngine,
  addGitSetup,
  addMerge,
  addDiff,
  addBridge,
];

function addAbout(program: Command): void {
  program
    .description(
      'Lets an AI agent build, repair and play a Cocos Creator game through one local MCP endpoint.',
    )
    .version(PACKAGE_VERSION);
}

runProgram(addAbout, ...COMMANDS);
