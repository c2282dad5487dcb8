import { setTimeout as sleep } from 'node:timers/promises';
import {
  describeActions,
  errorReply,
  jsonReply,
  type ProjectFolder,
  Refusal,
  type Reply,
  splitActionName,
  type ValidCall,
  validateCall,
} from '@cocos-mcp/contract';
import { findManager, isAlive, type ManagerAddress } from '../client/discovery';
import { forwardCall } from '../client/requests';
import type { CallContext } from '../mcp/call-context';
import { serveStdio } from '../mcp/server';
import { lostReply } from '../workers/long-calls';
import { HOW_TO_ADD_A_PROJECT, projectsReply, timeoutOf } from './system-actions';

export interface RelayOptions {
  /** Calls wait for it: the caller's own Workers are starting. */
  ready?: Promise<unknown>;
  /** Their folders. For this client, the bare uuid of one means no other folder. */
  folders?(): ProjectFolder[];
  /** Why those Workers reach no Manager. */
  problem?(): string | undefined;
}

/** Workers replace a Manager that has died within about this time. */
const RESTART_MILLISECONDS = 3000;

/** Serves the tools over stdio, through whichever Manager runs at each call. Resolves when the client has left. */
export async function relayStdio(options: RelayOptions = {}): Promise<void> {
  const relay = new Relay(options);
  await serveStdio((tool, args, context) => relay.call(tool, args, context).catch(errorReply));
}

class Relay {
  private manager?: ManagerAddress;

  constructor(private readonly options: RelayOptions) {}

  async call(tool: string, args: Record<string, unknown>, context: CallContext): Promise<Reply> {
    const call = validateCall(tool, args);
    const { action, input } = call;
    if (action.name === 'system_control.describe')
      return jsonReply(describeActions(input.name as string | undefined));
    await this.options.ready;
    const waiting = action.name === 'system_control.wait_for_project';
    const deadline = Date.now() + (waiting ? timeoutOf(input) : this.manager ? RESTART_MILLISECONDS : 0);
    for (let known = this.manager; ; known = undefined) {
      this.manager = known && isAlive(known.pid) ? known : await findManager();
      const rest = waiting ? { timeoutMs: Math.max(0, deadline - Date.now()) } : {};
      const reply =
        this.manager && (await this.forward(this.manager, { action, input: { ...input, ...rest } }, context));
      if (reply) return reply;
      if (Date.now() >= deadline) return this.withoutManager(call);
      await sleep(100, undefined, { signal: context.signal });
    }
  }

  /** Nothing when the call can safely be sent again. */
  private async forward(
    manager: ManagerAddress,
    { action, input }: ValidCall,
    context: CallContext,
  ): Promise<Reply | undefined> {
    const name = splitActionName(action.name);
    try {
      const caller = { port: manager.port, folders: this.options.folders?.() };
      return await forwardCall(caller, name.tool, { ...input, action: name.action }, context);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const undelivered = (error as NodeJS.ErrnoException).code === 'ECONNREFUSED';
      return undelivered || action.effect === 'read' ? undefined : lostReply(action, 'The Manager went away');
    }
  }

  private withoutManager({ action }: ValidCall): Reply {
    const problem = this.options.problem?.();
    if (problem)
      throw new Refusal('PROJECT_NOT_READY', `No Manager could start. ${problem}`, 'Tell the person.');
    if (action.name === 'system_control.list_projects') return projectsReply([]);
    const code = action.name === 'system_control.wait_for_project' ? 'TIMEOUT' : 'PROJECT_NOT_FOUND';
    throw new Refusal(code, 'No Manager is running, so no project is online.', HOW_TO_ADD_A_PROJECT);
  }
}
