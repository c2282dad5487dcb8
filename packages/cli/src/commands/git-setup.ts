import { requireRepository } from '@cocos-mcp/project-model/files';
import type { Command } from 'commander';
import { gitCommand, overruled, writeAttributes, writeConfig } from '../git/registration';
import { existingFolder } from '../support/arguments';
import { bundledPath } from '../support/bundled-path';

export function addGitSetup(program: Command): void {
  program
    .command('git-setup')
    .summary('have Git merge and show scenes and prefabs by node and property')
    .description(
      "Adds lines to the folder's .gitattributes, and the drivers to the repository's own config. Other attributes stay. Run it once in each clone, and again if Node or this command moves.",
    )
    .argument('[dir]', 'the project folder', '.')
    .option('--json', 'print the result as JSON')
    .action(setUp);
}

function setUp(dir: string, { json }: { json?: boolean }): void {
  const root = existingFolder(dir);
  requireRepository(root);
  const attributes = writeAttributes(root);
  writeConfig(root, gitCommand([process.execPath, bundledPath('cocos-mcp-git.cjs')]));
  const { file, added, inLfs } = attributes;
  const others = overruled(root, attributes);
  const lines = [
    "Registered the merge and diff drivers in this clone's Git config.",
    added.length > 0 ? `Added ${added.length} line(s) to ${file}. Commit it.` : `${file} is unchanged.`,
    inLfs.length > 0 && `Left to Git LFS, and not merged: ${inLfs.join(' ')}`,
    others.length > 0 &&
      `Not merged, as another line overrules ours (see git check-attr merge): ${others.join(' ')}`,
    'Each other clone needs cocos-mcp git-setup too. Until then it merges by lines.',
  ];
  console.log(json ? JSON.stringify({ ...attributes, overruled: others }) : lines.filter(Boolean).join('\n'));
}
