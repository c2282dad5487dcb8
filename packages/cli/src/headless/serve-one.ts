import { folderId } from '@cocos-mcp/contract';
import { callTool, ensureManager, type ManagerAddress } from '@cocos-mcp/manager/client';
import { existingProject } from '../support/arguments';
import { launchOptions, serveFolders } from './serve-folders';

export interface OneProject {
  manager: ManagerAddress;
  projectId: string;
  close(): Promise<void>;
}

/** Brings a folder online for one command. A Worker that has it already keeps it. */
export async function serveOne(dir: string, port: number | undefined): Promise<OneProject> {
  const { answered, folders, close } = await serveFolders([await existingProject(dir)], port, () => {});
  const manager = await ensureManager(launchOptions(port));
  await answered;
  const projectId = folders().map(folderId)[0] as string;
  await callTool(manager, 'system_control.wait_for_project', { projectId });
  return { manager, projectId, close };
}
