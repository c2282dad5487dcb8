import type { Command } from 'commander';

export function runProgram(program: Command): void {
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
