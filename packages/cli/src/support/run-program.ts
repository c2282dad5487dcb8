import { Command } from 'commander';

/** Each of `parts` adds to the program. */
export function runProgram(...parts: ((program: Command) => unknown)[]): void {
  const program = new Command('cocos-mcp').showHelpAfterError('(add --help for usage)');
  for (const add of parts) add(program);

  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });

  program.parseAsync().catch((error: Error & { next?: string }) => {
    console.error([`cocos-mcp: ${error.message}`, error.next].filter(Boolean).join('\n'));
    process.exit(1);
  });
}
