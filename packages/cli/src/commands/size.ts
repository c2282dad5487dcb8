import { sizeOfFolder } from '@cocos-mcp/worker-core';
import { type Command, Option } from 'commander';
import { existingProject } from '../support/arguments';
import { printable } from '../support/printable';

interface Options {
  platform?: string;
  from?: 'source' | 'build';
  json?: boolean;
}

export function addSize(program: Command): void {
  program
    .command('size')
    .summary('show what each bundle holds, and what is wasted')
    .description(
      'Measures a project folder, with no Manager and no editor, and writes nothing. Exits with 1 when a mini game is over a limit.',
    )
    .argument('[dir]', 'the project folder', '.')
    .option(
      '--platform <name>',
      "Creator's name for it, such as wechatgame (default: that of the newest build)",
    )
    .addOption(
      new Option('--from <what>', 'estimate from source, or measure a build').choices(['source', 'build']),
    )
    .option('--json', 'print the report as JSON')
    .action(size);
}

function row(bytes: number, ...texts: (string | undefined)[]): string {
  return `${Math.round(bytes / 1024)
    .toLocaleString('en')
    .padStart(9)} KiB  ${texts.filter(Boolean).join(', ')}`;
}

function section(title: string, lines: string[] = []): string[] {
  return lines.length > 0 ? ['', title, ...lines] : [];
}

async function size(dir: string, { json, ...input }: Options): Promise<void> {
  const root = existingProject(dir);
  const report = sizeOfFolder(root, input);
  const { platform, build, mainPackage, problems } = report;
  const by = (user: string | undefined): string | undefined => user && `used by ${user}`;
  const lines = [
    build ? `${platform}, as built in ${build}` : `${platform}, estimated from source`,
    row(report.bytes, 'in all'),
    ...(mainPackage
      ? [
          row(
            mainPackage.bytes,
            'main package',
            mainPackage.limit ? `of ${mainPackage.limit / 1024} KiB` : '',
          ),
        ]
      : []),
    row(report.outsideBundles ?? 0, 'engine and start-up'),
    ...section(
      'Bundles',
      report.bundles.map(({ bytes, name, place }) => row(bytes, name, place)),
    ),
    ...section(
      'Largest',
      report.largest.map(({ bytes, asset, bundle, usedBy }) =>
        row(bytes, `${asset} in ${bundle}`, by(usedBy)),
      ),
    ),
    ...section(
      'In several bundles',
      report.repeated.map(({ bytes, asset, bundles }) => row(bytes, asset, ...bundles)),
    ),
    ...section(
      'Identical',
      report.identical?.map(({ bytes, assets }) => row(bytes, ...assets)),
    ),
    ...section(
      'Dependencies',
      report.dependencies?.map(
        ({ bundle, needs, asset, usedBy }) => `  ${bundle} needs ${needs} for ${asset} ${by(usedBy) ?? ''}`,
      ),
    ),
    ...section(
      'Atlases',
      report.atlases?.map(
        ({ asset, frames, referred }) => `  ${asset}: ${referred} of ${frames} frames are referred to`,
      ),
    ),
    ...section(
      'Problems',
      problems.map(({ kind, message, cure }) => `  ${kind}: ${message} ${cure}`),
    ),
    ...section(
      'Not checked',
      report.notChecked?.map((gap) => `  ${gap}`),
    ),
  ];
  console.log(json ? JSON.stringify(report) : lines.map(printable).join('\n'));
  if (problems.some(({ kind }) => kind === 'over_limit')) process.exitCode = 1;
}
