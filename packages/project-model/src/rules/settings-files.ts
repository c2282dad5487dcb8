import { join } from 'node:path';
import { attempt, ModelError } from '../errors';
import type { Problem } from '../problem';
import { importMapFile } from '../scripts/import-map';
import { SETTINGS_FOLDER } from '../settings/project-settings';
import type { ProjectInput } from './rule';
import { SETTINGS_FILE, silenceFault } from './silence';

type Found = Problem<'unreadable' | 'broken_name'> & { url: string };

/** Ours, and those of Creator that go into the game. Their url is their path in the project. */
export function settingsFiles({ project: { settings, files, root } }: ProjectInput): Found[] {
  const fault = silenceFault(files);
  const own: Found[] = fault ? [{ kind: 'unreadable', url: SETTINGS_FILE, message: fault }] : [];
  const creators = ['project', 'engine', 'builder'].flatMap((name): Found | [] => {
    const url = `${SETTINGS_FOLDER}/${name}.json`;
    const stored = attempt(() => settings.stored(name));
    if (stored instanceof ModelError) return { kind: 'unreadable', url, message: stored.message };
    const map = importMapFile(stored);
    return map === undefined || files.info(join(root, map))
      ? []
      : { kind: 'broken_name', url, message: `The import map ${map} is not there.` };
  });
  return [...own, ...creators];
}
