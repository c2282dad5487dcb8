import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPO = fileURLToPath(new URL('..', import.meta.url));
export const FIXTURE = join(REPO, 'fixtures/game');
export const CORPUS = process.env.COCOS_MCP_CORPUS;

const scratchFolders: string[] = [];

/** An empty folder with a space and Chinese in its path, as users have. */
export function scratchFolder(): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'cocos 测试-')));
  scratchFolders.push(folder);
  return folder;
}

/** Runs after each test file. Scripts outside vitest call it themselves. */
export function removeScratchFolders(): void {
  for (const folder of scratchFolders.splice(0))
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** `cpSync` fails on Windows under Node 22 and 24 when a path is not ASCII, as every scratch folder's is. */
export function copyFolder(source: string, target: string): void {
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true }))
    (entry.isDirectory() ? copyFolder : copyFileSync)(join(source, entry.name), join(target, entry.name));
}

/** A scratch copy of the fixture game. Give each copy a `newId` to serve several at once. */
export function copyFixture({ newId = false, name }: { newId?: boolean; name?: string } = {}): string {
  const root = join(scratchFolder(), 'game');
  copyFolder(FIXTURE, root);
  if (newId || name) editPackage(root, { ...(newId && { uuid: randomUUID() }), ...(name && { name }) });
  return root;
}

export function editPackage(root: string, fields: Record<string, unknown>): void {
  const path = join(root, 'package.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...fields }, null, 2));
}

export function projectIdOf(root: string): string {
  return JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).uuid;
}

/** For `describe.skipIf(!hasCorpus('what'))`. Says so when the tests are skipped. */
export function hasCorpus(what: string): boolean {
  if (!CORPUS) console.warn(`Skipped ${what}: COCOS_MCP_CORPUS is not set.`);
  return CORPUS !== undefined && CORPUS !== '';
}

export function corpusProjects(): string[] {
  return CORPUS ? readdirSync(join(CORPUS, 'projects')) : [];
}

/** A scratch copy of a corpus project. The corpus keeps only the metas of most assets, so each gets a placeholder. */
export function copyCorpusProject(name: string): string {
  const root = join(scratchFolder(), name);
  copyFolder(join(CORPUS ?? '', 'projects', name), root);
  // The corpus may be read-only, and a copy keeps that.
  for (const file of ['.', ...readdirSync(root, { recursive: true, encoding: 'utf8' })])
    chmodSync(join(root, file), 0o755);
  const metas = readdirSync(join(root, 'assets'), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.meta'),
  );
  for (const meta of metas) {
    const path = join(root, 'assets', meta.slice(0, -'.meta'.length));
    if (existsSync(path)) continue;
    if (/"importer":\s*"directory"/.test(readFileSync(`${path}.meta`, 'utf8'))) mkdirSync(path);
    else writeFileSync(path, '');
  }
  return root;
}
