// `cocos-mcp check` as a bundle of its own, so that it starts quickly.
import { addCheck } from './commands/check';
import { runProgram } from './support/run-program';

runProgram(addCheck);
