import { existsSync, realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isRecord, PERMISSIONS, type Permission, type ProjectIdentity, sha256 } from '@cocos-mcp/contract';
import { attempt, nonEmptyText } from '@cocos-mcp/project-model';
import { Disk } from '@cocos-mcp/project-model/files';
import { readObjectFile, readSettings, SETTINGS_FILE } from './settings';

export interface Inspection extends ProjectIdentity {
  /** The Creator version in `package.json`, which can lag behind the one that opens the project. */
  savedBy?: string;
  permissions: ReadonlySet<Permission>;
  /** Why the project cannot be served, and the fix. */
  refusal?: string;
  /** The refusal is that the settings name another project. */
  idMismatch?: boolean;
}

/** One spelling for a folder, whatever links or letter case led to it. */
export function realFolder(root: string): string {
  return existsSync(root) ? realpathSync.native(root) : resolve(root);
}

/** As `inspectProject`, but cheap enough for each call to ask anew: it reads the files only when they have changed. */
export function watchProject(path: string): () => Inspection {
  const disk = new Disk(path);
  const files = [join(path, 'package.json'), join(path, SETTINGS_FILE)];
  let last: { seen: unknown[]; inspection: Inspection } | undefined;
  return () => {
    disk.refresh();
    const seen = [...files.map((file) => attempt(() => disk.text(file))), existsSync(join(path, 'assets'))];
    if (!last || last.inspection.refusal || last.seen.some((text, index) => text !== seen[index])) {
      last = { seen, inspection: inspectProject(path) };
    }
    return last.inspection;
  };
}

/** Who a project is and what it allows. */
export function inspectProject(path: string): Inspection {
  let known: Partial<Inspection> = {};
  try {
    const { uuid, name, creator } = readObjectFile(path, 'package.json')?.value ?? {};
    const savedBy = nonEmptyText(isRecord(creator) && creator.version);
    const projectId = nonEmptyText(uuid);
    known = { projectId, name: nonEmptyText(name), savedBy };
    if (projectId === undefined || savedBy === undefined) refuseVersion2(path);
    if (projectId === undefined) throw new Error(whyNoProject(path));
    if (savedBy !== undefined && /^[012]\./.test(savedBy)) throw new Error(tooOld(savedBy));
    if (!existsSync(join(path, 'assets')))
      throw new Error(`${path} has no assets/ folder. Restore or make it.`);
    const settings = readSettings(path);
    if (settings.projectId !== undefined && settings.projectId !== projectId) {
      known.idMismatch = true;
      throw new Error(
        `Identity mismatch: package.json has the uuid ${projectId}, but ${SETTINGS_FILE} has the projectId ${settings.projectId}. If the settings belong to this project, run: cocos-mcp install --reset-id DIR`,
      );
    }
    const permissions = new Set(PERMISSIONS.filter((permission) => settings.permissions[permission]));
    return { projectId, name: known.name ?? basename(path), path, savedBy, permissions };
  } catch (error) {
    return {
      projectId: known.projectId ?? recordedId(path) ?? `unidentified-${sha256(path).slice(0, 8)}`,
      name: known.name ?? basename(path),
      path,
      savedBy: known.savedBy,
      idMismatch: known.idMismatch,
      permissions: new Set(),
      refusal: (error as Error).message,
    };
  }
}

/** A project keeps its id while its package.json is damaged, as it is during a merge. */
function recordedId(path: string): string | undefined {
  try {
    return readSettings(path).projectId;
  } catch {
    return undefined;
  }
}

/** Why the extension cannot work in this Creator. Nothing for 3.8.8 and later 3.8 releases. */
export function creatorVersionProblem(version: string): string | undefined {
  if (Number(/^3\.8\.(\d+)/.exec(version)?.[1]) >= 8) return undefined;
  return `Creator ${version} is not supported. Open the project with 3.8.8 or a later 3.8, or close Creator and run: cocos-mcp serve DIR`;
}

function refuseVersion2(path: string): void {
  const { engine, version } = readObjectFile(path, 'project.json')?.value ?? {};
  if (typeof engine === 'string' && engine.startsWith('cocos'))
    throw new Error(tooOld(nonEmptyText(version) ?? '2.x'));
}

function tooOld(version: string): string {
  return `This is a Cocos Creator 2.x project (${version}), and only 3.x is supported. Import it into a Creator 3.8 project first.`;
}

function whyNoProject(path: string): string {
  if (!existsSync(path)) return `The folder ${path} does not exist.`;
  return existsSync(join(path, 'assets')) && existsSync(join(path, 'package.json'))
    ? 'package.json has no uuid, which is the id of a Cocos Creator project. Add one: "uuid": "<any new UUID>".'
    : `${path} is not a Cocos Creator project: name the folder that holds assets/ and package.json. To make a new project there: cocos-mcp init DIR`;
}
