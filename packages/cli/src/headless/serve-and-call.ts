import { folderId } from '@cocos-mcp/contract';
import { callTool, ensureManager, type ManagerAddress } from '@cocos-mcp/manager/client';
import { existingProject } from '../support/arguments';
import { callToEnd } from '../support/running-manager';
import { launchOptions, serveFolders } from './serve-folders';

interface OneProject<Result> {
  manager: ManagerAddress;
  projectId: string;
  result: Result;
  close(): Promise<void>;
}

/** Brings a folder online for a command, and makes its first call. A Worker that has the folder already keeps it. */
export async function serveAndCall<Result>(
  dir: string,
  port: number | undefined,
  action: string,
  input: object = {},
): Promise<OneProject<Result>> {
  const { answered, folders, close } = await serveFolders([existingProject(dir)], port, () => {});
  try {
    // Until our Worker holds it, an idle Manager may be about to exit.
    await answered;
    const manager = await ensureManager(launchOptions(port));
    const projectId = folders().map(folderId)[0] as string;
    await callTool(manager, 'system_control.wait_for_project', { projectId });
    const result = JSON.parse((await callToEnd(manager, action, { ...input, projectId })).text);
    if (result.error) throw new Error([result.error.message, result.error.next].filter(Boolean).join('\n'));
    return { manager, projectId, result, close };
  } catch (error) {
    await close();
    throw error;
  }
}
