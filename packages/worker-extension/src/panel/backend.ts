import { defaultId, fetchStatus, readDesiredPort, writeDesiredPort } from '@cocos-mcp/manager/client';
import { type ProjectWorker, readSettings, writeSettings } from '@cocos-mcp/worker-core';
import type { Connection, PanelChange, PanelState } from './state';

export async function readPanelState(worker: ProjectWorker): Promise<PanelState> {
  const { projectId, name, path, state, reason } = worker.report();
  const { role, manager, problem } = worker;
  const connection: Connection = state === 'refused' || role === 'owner' ? state : (role ?? 'disconnected');
  const status = manager && (await fetchStatus(manager).catch(() => undefined));
  const listed = status?.projects.find((project) => project.path === path);
  return {
    connection,
    reason: connection === state ? (reason ?? problem) : problem,
    project: { projectId: listed?.projectId ?? defaultId({ uuid: projectId, path }), name, path },
    permissions: readPermissions(path),
    desiredPort: readDesiredPort(),
    manager: status,
  };
}

function readPermissions(root: string): PanelState['permissions'] {
  try {
    return readSettings(root).permissions;
  } catch {
    // The Worker refuses the project for the same cause, and the panel shows that.
    return undefined;
  }
}

export function applyPanelChange(root: string, change: PanelChange): void {
  if ('desiredPort' in change) writeDesiredPort(change.desiredPort);
  else writeSettings(root, { permissions: { [change.permission]: change.allowed } });
}
