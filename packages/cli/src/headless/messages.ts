import type { WorkerReport, WorkerRole } from '@cocos-mcp/contract';
import type { LaunchOptions } from '@cocos-mcp/manager/client';

export interface ThreadData {
  root: string;
  manager: LaunchOptions;
  copies: string[];
}

/** What a project's thread tells the command whenever it changes. */
export interface ThreadState {
  report: WorkerReport;
  role?: WorkerRole;
  problem?: string;
}
