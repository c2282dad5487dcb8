import type { Problem } from '@cocos-mcp/contract';
import type { Command } from 'commander';
import { engineOption, existingProject } from '../support/arguments';
import { counted } from '../support/counted';
import { printable } from '../support/printable';

export function addCheck(program: Command): void {
  program
    .command('check')
    .summary('find missing assets and scripts, broken handlers and other faults')
    .description(
      'Checks a project folder, with no Manager and no editor, and writes nothing. Exits with 1 when it finds an error; warnings alone exit with 0.',
    )
    .argument('[dir]', 'the project folder', '.')
    .option('--json', 'print the report as JSON')
    .option('--run', 'also play the first second of every scene, in a hidden browser')
    .addOption(engineOption())
    .action(check);
}

async function check(dir: string, { json, run }: { json?: boolean; run?: boolean }): Promise<void> {
  const root = await existingProject(dir);
  const { checkAndRunFolder, checkFolder } = await import('@cocos-mcp/worker-core');
  const report = run ? await checkAndRunFolder(root) : checkFolder(root);
  const { problems, errors, warnings, files, notChecked = [] } = report;
  const lines = [
    ...problems.map(lineOf),
    ...notChecked.map((gap) => `Not checked: ${gap}`),
    `${counted(errors, 'error')} and ${counted(warnings, 'warning')} in ${counted(files, 'file')}.`,
  ];
  console.log(json ? JSON.stringify(report) : lines.map(printable).join('\n'));
  if (errors > 0) process.exitCode = 1;
}

function lineOf({ kind, severity, asset, node, component, property, uuid, message, count }: Problem): string {
  const place = [node, [component, property].filter(Boolean).join('.')].filter(Boolean).join(' ');
  const details = [uuid, count && `${count} times`].filter(Boolean).join(', ');
  return [
    asset.slice('db://'.length),
    `${severity ?? 'error'} ${kind}`,
    place,
    message + (details && ` (${details})`),
  ]
    .filter(Boolean)
    .join(': ');
}
