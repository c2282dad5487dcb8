import { join, relative, sep } from 'node:path';
import type { Problem } from '@cocos-mcp/contract';
import { checkAndRunFolder, checkFolder } from '@cocos-mcp/worker-core';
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
    .option('--github', 'print problems as annotations of GitHub Actions')
    .option('--run', 'also play the first second of every scene, in a hidden browser')
    .addOption(engineOption())
    .action(check);
}

async function check(dir: string, { json, github, run }: Record<string, boolean | undefined>): Promise<void> {
  const root = existingProject(dir);
  const report = run ? await checkAndRunFolder(root) : checkFolder(root);
  const { problems, errors, warnings, silenced, files, notChecked = [] } = report;
  const lines = [
    ...problems.map((problem) => (github ? annotationOf(root, problem) : lineOf(problem))),
    ...notChecked.map((gap) =>
      github ? `::notice::${escaped(`Not checked: ${gap}`)}` : `Not checked: ${gap}`,
    ),
    `${counted(errors, 'error')} and ${counted(warnings, 'warning')} in ${counted(files, 'file')}${silenced ? `, and ${silenced} silenced` : ''}.`,
  ];
  console.log(json ? JSON.stringify(report) : lines.map(printable).join('\n'));
  if (errors > 0) process.exitCode = 1;
}

function pathOf({ asset }: Problem): string {
  return asset.replace(/^db:\/\//, '');
}

function textOf({ node, component, property, uuid, message, cure, count }: Problem): string {
  const place = [node, [component, property].filter(Boolean).join('.')].filter(Boolean).join(' ');
  const details = [uuid, count && `${count} times`].filter(Boolean).join(', ');
  return `${place && `${place}: `}${message}${details && ` (${details})`} ${cure}`;
}

function lineOf(problem: Problem): string {
  const { kind, severity = 'error', line } = problem;
  return `${pathOf(problem)}${line ? `:${line}` : ''}: ${severity} ${kind}: ${textOf(problem)}`;
}

/** A line break would start another workflow command, and a colon or comma another of its properties. */
function escaped(text: string, special: RegExp = /[%\r\n]/g): string {
  return text.replace(special, encodeURIComponent);
}

/** GitHub finds a file by its path from the repository's root. */
function annotationOf(root: string, problem: Problem): string {
  const { kind, severity = 'error', line = 1 } = problem;
  const meta = kind === 'orphan_meta' || kind === 'duplicate_uuid' ? '.meta' : '';
  const file = relative(process.env.GITHUB_WORKSPACE ?? '', join(root, pathOf(problem) + meta)).replaceAll(
    sep,
    '/',
  );
  return `::${severity} file=${escaped(file, /[%\r\n:,]/g)},line=${line},title=${kind}::${escaped(textOf(problem))}`;
}
