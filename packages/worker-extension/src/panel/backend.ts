import {
  defaultId,
  fetchStatus,
  portProblem,
  readDesiredPort,
  writeDesiredPort,
} from '@cocos-mcp/manager/client';
import { type ProjectWorker, readSettings, writeSettings } from '@cocos-mcp/worker-core';
import type { Connection, PanelChange, PanelState } from './state';

const MANAGER_PATIENCE = 3000;

export async function readPanelState(worker: ProjectWorker): Promise<PanelState> {
  const { projectId, name, path, state, reason } = worker.report();
  const { role, manager, problem } = worker;
  const status = manager && (await fetchStatus(manager, MANAGER_PATIENCE).catch(() => undefined));
  const standing = state === 'refused' || role === 'owner' ? state : (role ?? 'disconnected');
  // The link to a suspended Manager stays open.
  const connection: Connection = manager && !status && standing !== 'refused' ? 'silent' : standing;
  const listed = status?.projects.find((project) => project.path === path);
  return {
    connection,
    reason: connection === state ? (reason ?? problem) : problem,
    project: { projectId: listed?.projectId ?? defaultId({ uuid: projectId, path }), name, path },
    permissions: readPermissions(path),
    desiredPort: readPort(),
    manager: status,
  };
}

function readPort(): PanelState['desiredPort'] {
  try {
    return readDesiredPort();
  } catch (error) {
    return (error as Error).message;
  }
}

function readPermissions(root: string): PanelState['permissions'] {
  try {
    return readSettings(root).permissions;
  } catch {
    // The Worker refuses the project for the same cause, and the panel shows that.
    return undefined;
  }
}

/** Answers with a warning, if there is one. */
export async function applyPanelChange(
  worker: ProjectWorker,
  change: PanelChange,
): Promise<string | undefined> {
  if ('permission' in change)
    return void writeSettings(worker.report().path, { permissions: { [change.permission]: change.allowed } });
  writeDesiredPort(change.desiredPort);
  return change.desiredPort === worker.manager?.port ? undefined : portProblem(change.desiredPort);
}
