import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type Agent, connectAgent } from './agent';
import { CLI, type TestHome } from './home';
import { copyFolder, FIXTURE, projectIdOf, scratchFolder } from './projects';

export const GIT_OPTIONS: string[] = [
  'user.name=Test',
  'user.email=test@example.invalid',
  'protocol.file.allow=always',
  'commit.gpgSign=false',
].flatMap((option) => ['-c', option]);

export function git(cwd: string, ...args: string[]): void {
  execFileSync('git', [...GIT_OPTIONS, ...args], { cwd, stdio: 'pipe' });
}

/** A repository with the fixture game committed, at its top or in a subfolder. */
export function makeRepository(subfolder = '.'): string {
  const repository = join(scratchFolder(), 'main');
  copyFolder(FIXTURE, join(repository, subfolder));
  git(repository, 'init');
  git(repository, 'add', '.');
  git(repository, 'commit', '--no-gpg-sign', '-m', 'Add the game');
  return repository;
}

export function addWorktree(repository: string, path: string = join(scratchFolder(), 'linked')): string {
  git(repository, 'worktree', 'add', '--detach', path);
  return path;
}

/** An agent whose client has started `cocos-mcp stdio` on the folders. Its calls name the bare uuid. */
export function stdioAgent(home: TestHome, ...folders: string[]): Promise<Agent> {
  const command = { command: process.execPath, args: [CLI, 'stdio', ...folders], env: home.env };
  return connectAgent(new StdioClientTransport(command), projectIdOf(FIXTURE));
}
