import {
  folderId,
  type ManagerStatus,
  PERMISSIONS,
  type ProjectListing,
  toErrorBody,
  uuidOf,
} from '@cocos-mcp/contract';
import { findEngine, requireBrowser } from '@cocos-mcp/game-runner';
import { defaultId } from '@cocos-mcp/manager/client';
import { Project } from '@cocos-mcp/project-model';
import {
  creatorVersionProblem,
  findOpenCreator,
  type Inspection,
  inspectProject,
  SETTINGS_FILE,
} from '@cocos-mcp/worker-core';
import { extensionFolder, extensionState } from '../setup/extension';
import { shellWord } from '../support/shell-word';
import { type CheckResult, resultsOf } from './check-result';

export function checkProject(
  root: string,
  status: ManagerStatus | undefined,
  byStdio: boolean,
): CheckResult[] {
  const project = inspectProject(root);
  if (project.refusal && !project.idMismatch)
    return [{ check: 'project', status: 'problem', message: project.refusal }];
  const workers = status?.projects.filter(({ path }) => path === root) ?? [];
  // Somebody who works headless needs neither the extension nor a certain Creator.
  const headless =
    (byStdio || workers.length > 0) &&
    workers.every(({ mode }) => mode === 'headless') &&
    !findOpenCreator(root);
  const severity = headless ? 'note' : 'problem';
  return [
    identity(project, status?.projects ?? []),
    ...creator(project, workers, severity),
    extension(root, severity),
    ...(status && !project.refusal && !(headless && workers.length === 0) ? [worker(project, workers)] : []),
    engine(root),
  ];
}

function identity(
  { name, projectId: uuid, path, permissions, refusal }: Inspection,
  online: ProjectListing[],
): CheckResult {
  const { ok, note, problem } = resultsOf('identity');
  if (refusal) return problem(refusal);
  const hasCopy = online.some((other) => uuidOf(other.projectId) === uuid && other.mode !== 'game');
  const projectId =
    online.find((other) => other.path === path)?.projectId ??
    (hasCopy ? folderId : defaultId)({ uuid, path });
  const message = `${name} has the projectId ${projectId}.`;
  const off = PERMISSIONS.filter((permission) => !permissions.has(permission));
  if (off.length === 0) return ok(message);
  return note(`${message} Permissions that are off in ${SETTINGS_FILE}: ${off.join(', ')}.`);
}

function creator(
  { savedBy }: Inspection,
  workers: ProjectListing[],
  severity: CheckResult['status'],
): CheckResult[] {
  const running = workers.find(({ creatorVersion }) => creatorVersion)?.creatorVersion;
  const version = running ?? savedBy;
  if (version === undefined) return [];
  const source = running ? `It is open in Creator ${version}.` : `package.json names Creator ${version}.`;
  const problem = creatorVersionProblem(version);
  return [{ check: 'creator', status: problem ? severity : 'ok', message: source, fix: problem }];
}

function extension(root: string, severity: CheckResult['status']): CheckResult {
  const { ok, [severity]: fault } = resultsOf('extension');
  const install = `cocos-mcp install ${shellWord(root)}`;
  switch (extensionState(root)) {
    case 'current':
      return ok('The extension is installed and up to date.');
    case 'missing':
      return fault('The extension is missing, so Creator cannot serve the project.', install);
    case 'outdated':
      return fault(
        'The extension is outdated: its files differ from those that this command carries.',
        `${install}, then restart Creator.`,
      );
    case 'foreign':
      return fault(
        `${extensionFolder(root)} holds another product's extension.`,
        `Move it out of the project, then: ${install}`,
      );
  }
}

/** All else works without one. */
function engine(root: string): CheckResult {
  const { ok, note } = resultsOf('engine');
  try {
    const { version, folder } = findEngine(new Project(root));
    return ok(`The game runs on engine ${version} from ${folder}, in ${requireBrowser()}.`);
  } catch (error) {
    const { message, next } = toErrorBody(error);
    return note(message, next);
  }
}

function worker({ path }: Inspection, workers: ProjectListing[]): CheckResult {
  const { ok, note, problem } = resultsOf('worker');
  const refused = workers.find(({ state }) => state === 'refused');
  if (refused) return problem(`The ${refused.mode} Worker is refused. ${refused.reason}`);
  const [online] = workers;
  const editor = findOpenCreator(path);
  if (editor && online?.mode !== 'creator') {
    return problem(
      `Creator (process ${editor.pid}, according to ${editor.file}) has the project open, but its extension has not connected.`,
      'Enable cocos-mcp-server in Extension > Extension Manager, or restart Creator.',
    );
  }
  if (!online) {
    const fix = `Open it from Cocos Dashboard, or run: cocos-mcp serve ${shellWord(path)}`;
    return problem('The project is not online.', fix);
  }
  const message = `It is online (${online.mode}, ${online.state}). ${online.reason ?? ''}`.trim();
  return (online.state === 'ready' ? ok : note)(message);
}
