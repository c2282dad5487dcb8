import { contractDigest, folderId, type ProjectListing, type WorkerReport } from '@cocos-mcp/contract';
import type { WebSocket } from 'ws';
import type { KnownFolders } from '../projects/known-folders';
import { WorkerConnection } from './connection';

export type Worker = WorkerConnection & { report: WorkerReport };

/** The page that a game runs in. */
export interface GamePage {
  uuid: string;
  port: number;
  loadedAt: number;
}

/** How long Workers take to find a new Manager. Until then, a missing project may be on its way. */
const RECONNECT_MILLISECONDS = 3000;

/** The Workers that are online, and which of them owns each folder. Every id here is a folder id. */
export class Registry {
  readonly reconnectDeadline = Date.now() + RECONNECT_MILLISECONDS;
  /** In order of arrival, which decides between equals. */
  private readonly connections = new Set<WorkerConnection>();
  private owners = new Map<string, Worker>();
  private listings: ProjectListing[] = [];

  constructor(
    private readonly folders: KnownFolders,
    private readonly changed: () => void,
  ) {}

  add(socket: WebSocket): void {
    const connection = new WorkerConnection(socket, () => this.assignOwners());
    this.connections.add(connection);
    socket.once('close', () => {
      this.connections.delete(connection);
      this.assignOwners();
    });
  }

  ownerOf(projectId: string): Worker | undefined {
    return this.owners.get(projectId);
  }

  projects(): ProjectListing[] {
    return this.listings;
  }

  /** The folder whose Creator served a page. Another Creator may have had the port when an older page was loaded. */
  previewedFolder({ uuid, port, loadedAt }: GamePage): string | undefined {
    const served = ({ projectId, preview }: WorkerReport): boolean =>
      projectId === uuid && preview?.port === port && preview.since <= loadedAt;
    const report = [...this.connections].map(({ report }) => report).find((each) => each && served(each));
    return report && folderId({ uuid, path: report.path });
  }

  /** Workers of another contract do not count: once this Manager has gone, they start their own. */
  get inUse(): boolean {
    return [...this.connections].some(({ compatible }) => compatible);
  }

  private assignOwners(): void {
    const workers = [...this.connections].filter((worker): worker is Worker => worker.report !== undefined);
    const groups = new Map<string, Worker[]>();
    const refused: ProjectListing[] = [];
    for (const worker of workers) {
      const { projectId: uuid, path, copies = [] } = worker.report;
      const { id } = this.folders.add({ uuid, path });
      for (const copy of copies) this.folders.add({ uuid, path: copy });
      const reason = refusalReason(worker);
      if (reason === undefined) {
        groups.set(id, [...(groups.get(id) ?? []), worker]);
      } else {
        worker.assign('refused', reason);
        refused.push({ ...listingOf(worker.report), state: 'refused', reason });
      }
    }
    this.owners = new Map();
    this.listings = [...[...groups.values()].map((group) => this.chooseOwner(group, workers)), ...refused];
    this.changed();
  }

  /** Creator comes before headless. The new owner starts only when the old one has finished its writes. */
  private chooseOwner(group: Worker[], everyone: Worker[]): ProjectListing {
    const rank = ({ report, mayWrite }: Worker): number =>
      (report.mode === 'creator' ? 2 : 0) + Number(mayWrite);
    const chosen = group.reduce((best, worker) => (rank(worker) > rank(best) ? worker : best));
    const { path } = chosen.report;
    const handingOver =
      chosen.role !== 'owner' &&
      everyone.some((other) => other !== chosen && other.mayWrite && other.report.path === path);
    for (const worker of group) worker.assign(worker === chosen && !handingOver ? 'owner' : 'standby');
    const listing = { ...listingOf(chosen.report), ...(group.length > 1 && { standby: group.length - 1 }) };
    if (chosen.stuck) Object.assign(listing, { state: 'blocked', reason: chosen.stuck });
    if (handingOver)
      return { ...listing, state: 'loading', reason: 'The previous Worker is finishing a write.' };
    this.owners.set(listing.projectId, chosen);
    return listing;
  }
}

function refusalReason({ compatible, digest, report }: Worker): string | undefined {
  if (!compatible) {
    return `Contract mismatch: this Worker has contract ${digest} and the Manager has ${contractDigest()}. Install one release everywhere (cocos-mcp install DIR), then restart Creator and cocos-mcp.`;
  }
  return report.state === 'refused'
    ? (report.reason?.slice(0, MAX_TEXT) ?? 'The Worker gave no reason.')
    : undefined;
}

/** One project's long text must not push the list of all past the limit of a reply. */
const MAX_TEXT = 2000;

function listingOf({
  projectId,
  name,
  path,
  mode,
  state,
  reason,
  creatorVersion,
}: WorkerReport): ProjectListing {
  return {
    projectId: folderId({ uuid: projectId, path }),
    name: name.slice(0, MAX_TEXT),
    path,
    mode,
    state,
    reason: reason?.slice(0, MAX_TEXT),
    creatorVersion: creatorVersion?.slice(0, MAX_TEXT),
  };
}
