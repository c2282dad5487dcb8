import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import {
  type ManagerStatus,
  PACKAGE_VERSION,
  type ProjectListing,
  splitActionName,
} from '@cocos-mcp/contract';
import { fetchStatus, findManager, holdManager, type ManagerAddress } from '@cocos-mcp/manager/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Fixture } from './fixtures';
import { type Patience, waitFor } from './waiting';

const LEASE = 60_000;
const CALL_PATIENCE = 90_000;

export function listingOf(
  { projectId, path }: Fixture,
  projects: ProjectListing[],
): ProjectListing | undefined {
  const real = realpathSync.native(path);
  return projects.find((one) => one.projectId === projectId && one.path === real && one.mode === 'creator');
}

/** An MCP client of whichever Manager the editors use. A run never starts one: that is the extension's job. */
export class ManagerLink {
  private readonly lease = `live-${randomUUID()}`;
  private readonly renewal = setInterval(() => void this.hold(LEASE), LEASE / 3).unref();

  private constructor(
    readonly address: ManagerAddress,
    private readonly client: Client,
  ) {}

  static async open(patience: Patience): Promise<ManagerLink> {
    const address = await waitFor('the extension to start a Manager', () => findManager(), patience);
    const client = new Client({ name: 'cocos-mcp-live', version: PACKAGE_VERSION });
    await client.connect(new StreamableHTTPClientTransport(new URL(address.url)));
    const link = new ManagerLink(address, client);
    await link.hold(LEASE);
    return link;
  }

  status(): Promise<ManagerStatus> {
    return fetchStatus(this.address);
  }

  async listing(fixture: Fixture): Promise<ProjectListing | undefined> {
    return listingOf(fixture, (await this.status()).projects);
  }

  async untilReady(fixture: Fixture, patience: Patience): Promise<void> {
    let seen: ProjectListing | undefined;
    const look = async (): Promise<boolean> => {
      seen = await this.listing(fixture);
      if (seen?.state === 'refused') throw new Error(`The Manager refused ${fixture.name}: ${seen.reason}`);
      return seen?.state === 'ready';
    };
    await waitFor(
      () => `${fixture.name} to be ready; it is ${seen?.reason ?? seen?.state ?? 'not open'}`,
      look,
      patience,
    );
  }

  async call(name: string, input: object, signal: AbortSignal): Promise<CallToolResult> {
    const { tool, action } = splitActionName(name);
    const request = { name: tool, arguments: { ...input, action } };
    // The SDK leaves a listener on each signal that it is given.
    const options = { signal: AbortSignal.any([signal]), timeout: CALL_PATIENCE };
    return (await this.client.callTool(request, undefined, options)) as CallToolResult;
  }

  async close(): Promise<void> {
    clearInterval(this.renewal);
    await this.hold(0);
    await this.client.close();
  }

  /** A lease expires by itself, so one that cannot be changed needs no handling. */
  private hold(milliseconds: number): Promise<void> {
    return holdManager(this.address, this.lease, milliseconds).catch(() => undefined);
  }
}
