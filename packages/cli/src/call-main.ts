// `cocos-mcp call` as a bundle of its own, so that it starts quickly.
import { addCall } from './commands/call';
import { runProgram } from './support/run-program';

runProgram(addCall);
