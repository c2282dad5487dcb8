import { saveEngine } from '@cocos-mcp/game-runner';
import { Project } from '@cocos-mcp/project-model';
import type { Command } from 'commander';
import { engineOption, existingProject } from '../support/arguments';

export function addEngine(program: Command): void {
  program
    .command('engine')
    .summary('keep an engine to run the game on')
    .command('save')
    .description(
      "Copies the engine of the project's newest web build to cocos-mcp-engine/, to commit or cache for CI. It replaces the one that was saved before.",
    )
    .argument('[dir]', 'the project folder', '.')
    .addOption(engineOption())
    .action(save);
}

async function save(dir: string): Promise<void> {
  const { folder, version, bytes } = await saveEngine(new Project(existingProject(dir)));
  console.log(`Saved engine ${version} in ${folder} (${(bytes / 2 ** 20).toFixed(1)} MB).`);
}
