import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { shellWord } from '../support/shell-word';

interface InitOptions {
  template: '2d' | '3d';
  json?: boolean;
}

export function addInit(program: Command): void {
  program
    .command('init')
    .summary('make a new project')
    .description(
      'Makes a Cocos Creator 3.8.8 project with one scene. The folder may be new, and no file in it is replaced.',
    )
    .argument('<dir>', 'the project folder')
    .addOption(new Option('--template <kind>', 'the kind of game').choices(['2d', '3d']).default('2d'))
    .option('--json', 'print the result as JSON')
    .action(init);
}

async function init(dir: string, { template, json }: InitOptions): Promise<void> {
  const project = await (await import('../setup/new-project')).makeProject(resolve(dir), template);
  const lines = [
    `Made ${project.path}, with the scene ${project.scene}.`,
    '\nNext:',
    `  Connect your client: cocos-mcp config claude-code ${shellWord(dir)} --stdio --write`,
    `  To work in Creator too: cocos-mcp install ${shellWord(dir)}, then add the folder in Cocos Dashboard.`,
  ];
  console.log(json ? JSON.stringify(project) : lines.join('\n'));
}
