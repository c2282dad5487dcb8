import type { Reply, RunningJob } from '@cocos-mcp/contract';
import {
  type Caller,
  callTool,
  findManager,
  type ManagerAddress,
  stateFolder,
} from '@cocos-mcp/manager/client';

export async function requireManager(): Promise<ManagerAddress> {
  const manager = await findManager();
  if (manager) return manager;
  throw new Error(
    `No Manager is running for ${stateFolder()}. Open a project in Creator, or run: cocos-mcp serve DIR`,
  );
}

/** Calls `tool.action` and follows it to its end if it becomes a job, with progress on stderr. */
export async function callToEnd(
  manager: Caller,
  name: string,
  input: Record<string, unknown>,
): Promise<Reply> {
  let reply = await callTool(manager, name, input);
  for (let running = jobOf(reply); running; running = jobOf(reply)) {
    console.error(`${name} is still running${running.progress ? `: ${running.progress}` : ''}`);
    reply = await callTool(manager, 'project_query.job', { projectId: running.projectId, job: running.job });
  }
  return reply;
}

function jobOf({ text }: Reply): RunningJob | undefined {
  if (!/^\{("job":|"status":"unknown")/.test(text)) return undefined;
  const body: Partial<RunningJob> = JSON.parse(text);
  return body.job && (body.status === 'running' || body.status === 'unknown')
    ? (body as RunningJob)
    : undefined;
}
