import type { Command } from 'commander';
import { serveAndCall } from '../headless/serve-and-call';
import { closeOnInterrupt } from '../headless/serve-folders';
import { engineOption, portOption } from '../support/arguments';

export function addRun(program: Command): void {
  program
    .command('run')
    .summary('serve the game from source for your browser')
    .description(
      "Prints the address of the game as today's files have it, until Ctrl+C. The page reloads when an asset changes, and an agent can drive it.",
    )
    .argument('[dir]', 'the project folder', '.')
    .option('--scene <url>', 'the scene to start with')
    .addOption(engineOption())
    .addOption(portOption())
    .action(run);
}

async function run(dir: string, { scene, port }: { scene?: string; port?: number }): Promise<void> {
  const { result, close } = await serveAndCall<{ url: string }>(dir, port, 'build_control.preview', {
    scene,
  });
  closeOnInterrupt(close);
  console.log(`The game is at ${result.url}\nPress Ctrl+C to stop.`);
}
