import { join } from 'node:path';
import { defaultId } from '@cocos-mcp/manager/client';
import {
  creatorVersionProblem,
  findOpenCreator,
  inspectProject,
  readSettings,
  realFolder,
  SETTINGS_FILE,
  writeSettings,
} from '@cocos-mcp/worker-core';
import type { Command } from 'commander';
import { copyExtension, extensionFolder, extensionState } from '../setup/extension';
import { existingFolder } from '../support/arguments';
import { shellWord } from '../support/shell-word';

interface InstallOptions {
  resetId?: boolean;
  json?: boolean;
}

const OUTCOMES = { missing: 'installed', outdated: 'upgraded', current: 'unchanged' } as const;

export function addInstall(program: Command): void {
  program
    .command('install')
    .summary('put the Creator extension into a project, or upgrade it')
    .description(
      `Copies the extension to extensions/cocos-mcp-server and writes ${SETTINGS_FILE}. Settings that are there stay.`,
    )
    .argument('[dir]', 'the project folder', '.')
    .option('--reset-id', "record package.json's uuid as the projectId, when the two differ")
    .option('--json', 'print the result as JSON')
    .action(install);
}

async function install(dir: string, { resetId, json }: InstallOptions): Promise<void> {
  const root = realFolder(existingFolder(dir));
  const { projectId, name, savedBy, refusal, idMismatch } = inspectProject(root);
  if (refusal && !(idMismatch && resetId)) throw new Error(refusal);
  const [extension, state] = [extensionFolder(root), extensionState(root)];
  if (state === 'foreign') {
    throw new Error(
      `${extension} holds another product's extension. Move it out of the project, then install again.`,
    );
  }
  if (state !== 'current') await copyExtension(root);
  writeSettings(root, { projectId });

  const result = {
    status: OUTCOMES[state],
    projectId: defaultId({ uuid: projectId, path: root }),
    extension,
    settings: join(root, SETTINGS_FILE),
  };
  if (json) {
    console.log(JSON.stringify(result));
    return;
  }
  const off = Object.entries(readSettings(root).permissions).flatMap(([permission, on]) =>
    on ? [] : [permission],
  );
  const open = findOpenCreator(root) !== undefined;
  const lines = [
    `Extension ${result.status}: ${extension}`,
    `Settings: ${result.settings} (${off.length === 0 ? 'all permissions on' : `off: ${off.join(', ')}`})`,
    savedBy &&
      creatorVersionProblem(savedBy) &&
      `package.json names Creator ${savedBy}; the extension needs 3.8.8 or a later 3.8.`,
    '\nNext:',
    !open && `  Open ${name} from Cocos Dashboard.`,
    open && state !== 'current' && '  Restart Creator, which loads extensions when it starts.',
    `  Connect your client: cocos-mcp config claude-code ${shellWord(dir)} --stdio --write   (or codex, cursor, gemini-cli, vscode)`,
  ];
  console.log(lines.filter(Boolean).join('\n'));
}
