import { contractDigest, type ProjectListing, type WorkerReport } from '@cocos-mcp/contract';
import type { WebSocket } from 'ws';
import { WorkerConnection } from './connection';

type Worker = WorkerConnection & { report: WorkerReport };

/** How long Workers take to find a new Manager. Until then, a missing project may be on its way. */
const RETURN_MILLISECONDS = 3000;
/** The same for a Worker in the middle of long work. Its id must not pass to a copy of the project meanwhile. */
const ID_RESERVED_MILLISECONDS = 60_000;

/** The Workers that are online, and which of them owns each project. */
export class Registry {
  readonly settledAt = Date.now() + RETURN_MILLISECONDS;
  /** In order of arrival, which decides between equals. */
  private readonly connections = new Set<WorkerConnection>();
  private owners = new Map<string, Worker>();
  /** An id stays with its folder for as long as that folder has a Worker. */
  private pathsById = new Map<string, string>();
  /** While ids are reserved: those whose folder has been back. */
  private returnedIds?: Set<string> = new Set();
  private listings: ProjectListing[] = [];

  constructor(private readonly changed: () => void) {
    setTimeout(() => {
      this.returnedIds = undefined;
      this.elect();
    }, ID_RESERVED_MILLISECONDS).unref();
  }

  add(socket: WebSocket): void {
    const connection = new WorkerConnection(socket, () => this.elect());
    this.connections.add(connection);
    socket.once('close', () => {
      this.connections.delete(connection);
      this.elect();
    });
  }

  ownerOf(projectId: string): Worker | undefined {
    return this.owners.get(projectId);
  }

  projects(): ProjectListing[] {
    return this.listings;
  }

  /** Workers of another contract do not count: once this Manager has gone, they start their own. */
  get inUse(): boolean {
    return [...this.connections].some(({ compatible }) => compatible);
  }

  private elect(): void {
    const workers = [...this.connections].filter((worker): worker is Worker => worker.report !== undefined);
    this.assignIds(workers.filter((worker) => unfitness(worker) === undefined).map(({ report }) => report));
    const groups = new Map<string, Worker[]>();
    const refused: ProjectListing[] = [];
    for (const worker of workers) {
      const unfit = unfitness(worker);
      const reason = unfit ?? this.duplication(worker.report);
      if (reason === undefined) {
        groups.set(worker.report.projectId, [...(groups.get(worker.report.projectId) ?? []), worker]);
      } else {
        worker.assign('refused', reason, unfit === undefined);
        refused.push({ ...listingOf(worker.report), state: 'refused', reason });
      }
    }
    this.owners = new Map();
    this.listings = [...[...groups.values()].map((group) => this.chooseOwner(group, workers)), ...refused];
    this.changed();
  }

  private assignIds(reports: WorkerReport[]): void {
    const keepers = reports.filter(({ projectId, path }) => this.pathsById.get(projectId) === path);
    const claimants = reports.filter(
      ({ duplicate, projectId }) => !duplicate || (this.returnedIds?.has(projectId) ?? true),
    );
    this.pathsById = new Map();
    for (const { projectId, path } of [...keepers, ...claimants]) {
      if (!this.pathsById.has(projectId)) this.pathsById.set(projectId, path);
      this.returnedIds?.add(projectId);
    }
  }

  private duplication({ projectId, path }: WorkerReport): string | undefined {
    const first = this.pathsById.get(projectId);
    if (first === path) return undefined;
    return `Duplicate project id: ${first ?? 'another folder'} has the same id and came first. Close one of them, or give this copy a new uuid in package.json and run: cocos-mcp install --reset-id DIR`;
  }

  /** Creator comes before headless. The new owner starts only when the old one has finished its writes. */
  private chooseOwner(group: Worker[], everyone: Worker[]): ProjectListing {
    const rank = ({ report, mayWrite }: Worker): number =>
      (report.mode === 'creator' ? 2 : 0) + Number(mayWrite);
    const chosen = group.reduce((best, worker) => (rank(worker) > rank(best) ? worker : best));
    const { projectId, path } = chosen.report;
    const handingOver =
      chosen.role !== 'owner' &&
      everyone.some((other) => other !== chosen && other.mayWrite && other.report.path === path);
    for (const worker of group) worker.assign(worker === chosen && !handingOver ? 'owner' : 'standby');
    const listing = { ...listingOf(chosen.report), ...(group.length > 1 && { standby: group.length - 1 }) };
    if (chosen.stuck) Object.assign(listing, { state: 'blocked', reason: chosen.stuck });
    if (handingOver)
      return { ...listing, state: 'loading', reason: 'The previous Worker is finishing a write.' };
    this.owners.set(projectId, chosen);
    return listing;
  }
}

function unfitness({ compatible, digest, report }: Worker): string | undefined {
  if (!compatible) {
    return `Contract mismatch: this Worker has contract ${digest} and the Manager has ${contractDigest()}. Install one release everywhere (cocos-mcp install DIR), then restart Creator and cocos-mcp.`;
  }
  return report.state === 'refused' ? (report.reason ?? 'The Worker gave no reason.') : undefined;
}

function listingOf({
  projectId,
  name,
  path,
  mode,
  state,
  reason,
  creatorVersion,
}: WorkerReport): ProjectListing {
  return { projectId, name, path, mode, state, reason, creatorVersion };
}
