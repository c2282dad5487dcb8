import { writeFileSync } from 'node:fs';
import { reviewFolder } from '@cocos-mcp/worker-core';
import type { Command } from 'commander';
import { changeLines } from '../review/change-text';
import { reviewPage } from '../review/page';
import { existingProject } from '../support/arguments';
import { counted } from '../support/counted';
import { projectAround } from '../support/folders';
import { printable } from '../support/printable';

interface DiffOptions {
  project?: string;
  html?: string;
  json?: boolean;
}

export function addDiff(program: Command): void {
  program
    .command('diff')
    .summary('list what changed in scenes and prefabs between two Git revisions')
    .description(
      'Lists changes by node and property, with no checkout, Manager or editor. Exits with 1 when a document could not be compared.',
    )
    .argument('[from]', 'a Git revision', 'HEAD')
    .argument('[to]', 'another (default: the files on disk)')
    .option('--project <dir>', 'the project folder (default: the one that this runs in)')
    .option('--html <file>', 'also write one page, with pictures from before and after')
    .option('--json', 'print the changes as JSON')
    .action(diff);
}

async function diff(
  from: string,
  to: string | undefined,
  { project, html, json }: DiffOptions,
): Promise<void> {
  const root = existingProject(project ?? projectAround('.')?.path ?? '.');
  const review = await reviewFolder(root, from, { to, pictures: html !== undefined });
  if (html !== undefined) writeFileSync(html, reviewPage(review));
  const documents = review.documents.map(({ pictures: _, ...document }) => document);
  const lines = documents.flatMap(({ asset, changes, unreadable }) => [
    asset.slice('db://'.length),
    ...(unreadable ? [`Not compared: ${unreadable}`] : changes.flatMap(changeLines)).map(
      (line) => `  ${line}`,
    ),
  ]);
  const total = documents.reduce((sum, { changes }) => sum + changes.length, 0);
  lines.push(`${counted(total, 'change')} in ${counted(documents.length, 'document')}.`);
  console.log(json ? JSON.stringify({ ...review, documents }) : lines.map(printable).join('\n'));
  if (documents.some(({ unreadable }) => unreadable)) process.exitCode = 1;
}
