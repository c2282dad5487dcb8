import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CANDIDATE_FOLDER } from '@cocos-mcp/contract';
import { unzipSync } from 'fflate';
import { globSync } from 'tinyglobby';
import { BUILT_EXTENSION, EXTENSION_NAME, REPOSITORY } from './paths';

/** Contents by relative path. */
export type Files = [path: string, bytes: Uint8Array][];

export function readFolder(folder: string, ignore: string[] = []): Files {
  return globSync('**', { cwd: folder, dot: true, ignore }).map((path) => [
    path,
    readFileSync(join(folder, path)),
  ]);
}

/** The extension to test: the release candidate's zip, or the last build. */
export function readExtension(release: boolean): Files {
  const zip = `${CANDIDATE_FOLDER}/${EXTENSION_NAME}.zip`;
  if (!release) {
    if (!existsSync(BUILT_EXTENSION)) throw new Error('The extension is not built. Run npm run bundle.');
    return readFolder(BUILT_EXTENSION);
  }
  if (!existsSync(join(REPOSITORY, zip)))
    throw new Error(`There is no ${zip}. Run npm run release:evidence.`);
  return Object.entries(unzipSync(readFileSync(join(REPOSITORY, zip)))).filter(
    ([path]) => !path.endsWith('/'),
  );
}
