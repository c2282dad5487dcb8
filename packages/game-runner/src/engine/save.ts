import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { namedEngine, requireEngine, requireWebBuild, SAVED_ENGINE } from './find';
import { OF_THE_ENGINE, WebBuild } from './web-build';

const STARTING_FILE = /^src\/(settings|import-map)\./;

function refuseToSave({ folder }: WebBuild, name: string): never {
  throw new Refusal('UNREADABLE_FILE', `${name} in ${folder} is a link, or cannot be read.`);
}

/** The built-in assets that the build put among the game's own, as a bundle of their own. */
function builtInBundle({ assets }: Project, build: WebBuild): [string, Buffer | string][] {
  const uuids = build
    .uuids()
    .filter(
      (uuid) => assets.byUuid(uuid)?.origin === 'builtin' && build.bundleOf(uuid) !== 'assets/internal',
    );
  const files = uuids.flatMap((uuid): [string, Buffer | string][] => {
    const asset = build.asset(uuid);
    if (!asset) return [];
    const nameOf = (place: string, ending: string): string =>
      `assets/built-in/${place}/${uuid.slice(0, 2)}/${uuid}${ending}`;
    const natives = build
      .nativeEndings(uuid)
      .map((ending): [string, Buffer | string] => [
        nameOf('native', ending),
        asset.native(ending) ?? refuseToSave(build, uuid + ending),
      ]);
    return [[nameOf('import', asset.extension), asset.data()], ...natives];
  });
  const binary = uuids.filter((uuid) => build.asset(uuid)?.extension === '.cconb');
  return [
    ...files,
    ['assets/built-in/config.json', JSON.stringify({ uuids, extensionMap: { '.cconb': binary } })],
  ];
}

/** Keeps a web build's engine in the project, without the game. */
export async function saveEngine(
  project: Project,
): Promise<{ folder: string; version: string; bytes: number }> {
  const build = requireEngine(namedEngine() ?? requireWebBuild(project));
  const folder = join(project.root, SAVED_ENGINE);
  const exists = project.files.info(folder) !== undefined;
  if (exists && !WebBuild.at(folder))
    throw new Refusal('ALREADY_EXISTS', `${folder} holds something else than an engine. Move it away.`);
  const own = build
    .names()
    .filter((name) => (OF_THE_ENGINE.test(name) || STARTING_FILE.test(name)) && !name.includes('/.'))
    .map((name): [string, Buffer | string] => [name, build.read(name) ?? refuseToSave(build, name)]);
  const files = [...own, ...builtInBundle(project, build)];
  const { version } = build;
  // Beside its place, as temp/ may be on another drive.
  const scratch = await mkdtemp(join(project.root, `.${SAVED_ENGINE}-`));
  for (const [name, content] of files) {
    const path = join(scratch, 'new', name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  }
  if (exists) await rename(folder, join(scratch, 'old'));
  await rename(join(scratch, 'new'), folder);
  await rm(scratch, { recursive: true });
  return { folder, version, bytes: files.reduce((sum, [, content]) => sum + Buffer.byteLength(content), 0) };
}
