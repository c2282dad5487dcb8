import { readFileSync, writeFileSync } from 'node:fs';
import {
  type Choice,
  type ConflictReport,
  mergeFile,
  ofEach,
  placeText,
  reportOf,
  type Side,
} from '@cocos-mcp/project-model/compare';
import { type Command, Option } from 'commander';
import { referrersText } from '../git/referrers';
import { counted } from '../support/counted';
import { printable } from '../support/printable';

interface MergeOptions {
  json?: boolean;
  ancestor?: boolean;
}

const SIDES: Side[] = ['base', 'ours', 'theirs'];
const MAX_VALUE_CHARACTERS = 400;

export function addMerge(program: Command): void {
  program
    .command('merge')
    .summary('merge a scene, prefab, meta, material, clip or settings file (a Git merge driver)')
    .description(
      'Merges by node and property, and writes the result to OURS. Exits with 0 when that is clean. With conflicts it exits with 1, and the file is still whole, with our side at each. git-setup has Git run it.',
    )
    .argument('<base>', 'the common ancestor; empty if both sides added the file')
    .argument('<ours>')
    .argument('<theirs>')
    .argument('[path]', "the file's path in the repository, for messages")
    .option('--json', 'print the conflicts as JSON')
    // Git merges two common ancestors into one first. That must favour neither, or a later conflict would go unseen.
    .addOption(new Option('--ancestor').hideHelp())
    .action(merge);
}

function merge(
  base: string,
  ours: string,
  theirs: string,
  path: string | undefined,
  options: MergeOptions,
): void {
  const [files, name] = [{ base, ours, theirs }, path ?? ours];
  const bytes = ofEach((side) => readFileSync(files[side]));
  const { content, conflicts } = mergeFile(name, bytes, options.ancestor ? () => 'base' : undefined);
  if (!content.equals(bytes.ours)) writeFileSync(ours, content);
  if (options.ancestor) return;
  const reports = conflicts.map((conflict) => {
    const report = reportOf(conflict);
    if (report.kind !== 'uuid') return report;
    const users = (side: Choice): string => referrersText(side, String(report[side]), files[side], name);
    return { ...report, message: `Ours: ${users('ours')}. Theirs: ${users('theirs')}.` };
  });
  if (options.json) console.log(JSON.stringify({ conflicts: reports }));
  else if (reports.length > 0) console.error(summaryOf(name, reports).map(printable).join('\n'));
  if (reports.length > 0) process.exitCode = 1;
}

function summaryOf(name: string, reports: ConflictReport[]): string[] {
  const [first] = reports;
  if (first?.kind === 'file')
    return [
      `cocos-mcp: ${name} was not merged. ${first.message}`,
      `  The file is our side, unchanged. Git keeps theirs as :3:${name}`,
    ];
  return [
    `cocos-mcp: ${counted(reports.length, 'conflict')} in ${name}. The file has our side of each, and all else is merged.`,
    ...reports.flatMap(linesOf),
    '  Choose sides with project_edit merge, or edit the file in Creator and git add it.',
  ];
}

function linesOf(report: ConflictReport): string[] {
  const valueLine = (side: Side): string => {
    const text = JSON.stringify(report[side]) ?? '(none)';
    const cut = text.length > MAX_VALUE_CHARACTERS ? '… (--json prints it all)' : '';
    return `      ${`${side}:`.padEnd(8)}${text.slice(0, MAX_VALUE_CHARACTERS)}${cut}`;
  };
  return [
    `  ${report.id} ${report.kind}: ${placeText(report)}`,
    ...SIDES.map(valueLine),
    ...(report.message ? [`      ${report.message}`] : []),
  ];
}
