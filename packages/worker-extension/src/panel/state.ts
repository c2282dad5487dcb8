import type { ManagerStatus, Permission, ProjectIdentity, WorkerState } from '@cocos-mcp/contract';

export const EXTENSION_NAME = 'cocos-mcp-server';

export type Connection = WorkerState | 'standby' | 'disconnected' | 'silent' | 'busy' | 'stopped';

export interface PanelState {
  connection: Connection;
  /** Why agents cannot use the project now. */
  reason?: string;
  project?: ProjectIdentity;
  /** Absent when the settings file cannot be read. */
  permissions?: Record<Permission, boolean>;
  /** The stored one, or why it cannot be read. */
  desiredPort?: number | string;
  manager?: ManagerStatus;
}

export type PanelChange = { permission: Permission; allowed: boolean } | { desiredPort: number };
