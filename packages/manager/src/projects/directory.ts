import {
  type GameListing,
  type ProjectFolder,
  type ProjectListing,
  quote,
  Refusal,
  uuidOf,
} from '@cocos-mcp/contract';
import { hasOtherCheckouts } from '../client/worktrees';
import { describeFolder, type KnownFolder, type KnownFolders } from './known-folders';

/** What is online, under the ids that Workers and games have inside the Manager. */
export interface Online {
  folders: KnownFolders;
  /** Each under its folder id. */
  projects(): ProjectListing[];
  /** Each under a folder id if it is known to come from that folder, and else under the id that it gave. */
  games(): GameListing[];
}

/** The projects and games as one client sees them. It turns that client's ids into folder ids, and back. */
export class Directory {
  private readonly own: KnownFolder[];

  /** `own` are the folders that the client works in. For it, their uuids mean no other folder. */
  constructor(
    private readonly online: Online,
    own: ProjectFolder[] = [],
  ) {
    this.own = own.map(
      (folder) =>
        online.folders.withUuid(folder.uuid).find(({ path }) => path === folder.path) ??
        describeFolder(folder),
    );
  }

  /** The folder id for a bare uuid. Any other id is returned as it is. */
  resolve(projectId: string): string {
    const [only, ...others] = this.candidatesFor(projectId);
    if (others.length === 0) return only?.id ?? projectId;
    const served = new Set(this.online.projects().map((project) => project.projectId));
    const choices = this.foldersOf(projectId)
      .sort((a, b) => Number(served.has(b.id)) - Number(served.has(a.id)))
      .slice(0, 20)
      .map(({ id, path }) => `${id} (${path}${served.has(id) ? '' : ', offline'})`);
    throw new Refusal(
      'AMBIGUOUS_PROJECT',
      `Several folders have the uuid ${quote(projectId)}: ${choices.join(', ')}.`,
      'Call again with the id of the folder that you work in.',
    );
  }

  /** The client's own come first. A project that is online through its games alone has the mode `game`. */
  projects(): ProjectListing[] {
    const listed = this.online.projects().map((project) => ({ ...project }));
    for (const { projectId, name, unassigned } of this.placedGames()) {
      let project = listed.find(
        (known) => (unassigned ? uuidOf(known.projectId) : known.projectId) === projectId,
      );
      if (!project) {
        project = { projectId, name, path: '', mode: 'game', state: 'ready' };
        listed.push(project);
      }
      if (project.projectId === projectId) project.games = (project.games ?? 0) + 1;
    }
    const isOwn = ({ projectId }: ProjectListing): number =>
      Number(this.own.some(({ id }) => id === projectId));
    return listed
      .sort((a, b) => isOwn(b) - isOwn(a))
      .map((project) => ({ ...project, projectId: this.shortest(project.projectId) }));
  }

  /** The listings that an id names: a refused Worker is listed beside the one that serves its folder. */
  find(projectId: string): ProjectListing[] {
    const listedId = this.shortest(this.resolve(projectId));
    return this.projects().filter((project) => project.projectId === listedId);
  }

  games(): GameListing[] {
    return this.placedGames().map((game) => ({ ...game, projectId: this.shortest(game.projectId) }));
  }

  /** The project's games, and those that may be its games. */
  gamesOf(projectId: string): GameListing[] {
    const id = this.resolve(projectId);
    return this.placedGames().filter((game) => game.projectId === (game.unassigned ? uuidOf(id) : id));
  }

  /** Every checkout has the same `connect.ts`, so a bare uuid places a game only while one folder has it. */
  private placedGames(): GameListing[] {
    return this.online.games().map((game) => {
      const folder = this.folderWithId(game.projectId);
      if (folder) return { ...game, path: folder.path };
      const [only, ...others] = this.foldersOf(game.projectId);
      if (!only) return game;
      return others.length > 0 || hasOtherCheckouts(only.path)
        ? { ...game, unassigned: true }
        : { ...game, projectId: only.id, path: only.path };
    });
  }

  /** The bare uuid where that means this folder alone. */
  private shortest(id: string): string {
    const [only, ...others] = this.candidatesFor(uuidOf(id));
    return only?.id === id && !only.worktree && others.length === 0 ? only.uuid : id;
  }

  private candidatesFor(uuid: string): KnownFolder[] {
    const own = this.own.filter((folder) => folder.uuid === uuid);
    if (own.length === 1) return own;
    const plain = (own.length > 0 ? own : this.foldersOf(uuid)).filter(({ worktree }) => !worktree);
    return plain.length > 0 ? plain : own;
  }

  private foldersOf(uuid: string): KnownFolder[] {
    return [
      ...new Set([...this.own.filter((own) => own.uuid === uuid), ...this.online.folders.withUuid(uuid)]),
    ];
  }

  private folderWithId(id: string): KnownFolder | undefined {
    return this.foldersOf(uuidOf(id)).find((folder) => folder.id === id);
  }
}
