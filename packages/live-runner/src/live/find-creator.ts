import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { rcompare, satisfies } from 'semver';

interface Machine {
  env: NodeJS.ProcessEnv;
  home: string;
  /** Folders in which Dashboard installs one folder per version. */
  installFolders: string[];
}

interface Install {
  version: string;
  file: string;
}

const SUPPORTED = '~3.8.8';
const INSIDE_APP = join('Contents', 'MacOS', 'CocosCreator');

export function usualInstallFolders(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform === 'darwin') return ['/Applications/Cocos/Creator', '/Applications/CocosCreator/Creator'];
  return platform === 'win32'
    ? [join(env.ProgramData ?? 'C:\\ProgramData', 'cocos', 'editors', 'Creator')]
    : [];
}

/** The executable that a path means: itself, an `.app`, or the folder of an install. */
function executableAt(path: string): string | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return existsSync(path) ? path : undefined;
  return [INSIDE_APP, join('CocosCreator.app', INSIDE_APP), 'CocosCreator.exe']
    .map((inner) => join(path, inner))
    .find(existsSync);
}

function dashboardInstalls(home: string): Install[] {
  try {
    const list = readFileSync(join(home, '.Cocos', 'profiles', 'editor.json'), 'utf8');
    const { editor } = JSON.parse(list.trim()) as { editor: Record<string, Install[]> };
    return Object.values(editor)
      .flat()
      .filter((install) => typeof install?.file === 'string');
  } catch {
    return [];
  }
}

export function findCreator({ env, home, installFolders }: Machine): string {
  const given = env.COCOS_CREATOR_PATH;
  if (given) {
    const executable = executableAt(given);
    if (!executable) throw new Error(`COCOS_CREATOR_PATH is ${given}, where there is no Creator.`);
    return executable;
  }
  const usual = installFolders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((version) => ({ version, file: join(folder, version) })));
  const [found] = [...dashboardInstalls(home), ...usual]
    .filter(({ version }) => satisfies(version, SUPPORTED))
    .sort((a, b) => rcompare(a.version, b.version))
    .flatMap(({ file }) => executableAt(file) ?? []);
  if (found) return found;
  throw new Error(
    "Found no Cocos Creator 3.8.8 or later 3.8 in Dashboard's list or the usual places. Set COCOS_CREATOR_PATH, or add -- --simulator.",
  );
}
