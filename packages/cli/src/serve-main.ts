// `cocos-mcp serve` and `stdio` as a bundle of their own, so that the projects' threads start sooner.
import { addServe } from './commands/serve';
import { addStdio } from './commands/stdio';
import { runProgram } from './support/run-program';

runProgram(addServe, addStdio);
