// What Git runs, once for each file. It is a bundle of its own, so that it starts quickly.
import { readFileSync } from 'node:fs';
import { attempt, ModelError } from '@cocos-mcp/project-model';
import { outlineOf } from '@cocos-mcp/project-model/compare';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import { addMerge } from './commands/merge';
import { printable } from './support/printable';
import { runProgram } from './support/run-program';

/** A file that cannot be read is shown as it is. */
function printOutline(path: string): void {
  const bytes = readFileSync(path);
  const lines = attempt(() => outlineOf(new CocosDocument(path, bytes.toString())));
  process.stdout.write(lines instanceof ModelError ? bytes : `${lines.map(printable).join('\n')}\n`);
}

runProgram(addMerge, (program) => program.command('outline').argument('<file>').action(printOutline));
