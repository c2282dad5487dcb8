import { basename, dirname, join } from 'node:path';
import { isRecord, PERMISSIONS, type Permission, quote, Refusal } from '@cocos-mcp/contract';
import type { Json } from '@cocos-mcp/project-model';
import { parseJsonText, rewriteJsonText } from '@cocos-mcp/project-model/documents';
import { Disk } from '@cocos-mcp/project-model/files';
import { SETTINGS_FILE } from '@cocos-mcp/project-model/rules';
import { namesIn } from '../disk/operations';
import { Seen } from '../disk/seen';
import { writeProjectFile } from '../disk/write-file';

export { SETTINGS_FILE };

const FORMAT_VERSION = 1;
const HOST = /^(\*\.)?[\w.-]+(:\d+)?$/;

interface WorkerSettings {
  /** Missing until the extension is installed. */
  projectId?: string;
  permissions: Record<Permission, boolean>;
  /** What a game that we run may reach, such as `api.example.com`, `*.example.com` or `localhost:3000`. */
  allowedHosts: string[];
}

interface SettingsChange {
  projectId?: string;
  permissions?: Partial<Record<Permission, boolean>>;
}

/** A JSON object in a project's folder, with its text. Nothing when there is no such file. */
export function readObjectFile(
  root: string,
  name: string,
): { text: string; value: Record<string, unknown> } | undefined {
  const [disk, path] = [new Disk(root), join(root, name)];
  const text = disk.text(path, name);
  if (text === undefined) {
    if (isAbsent(disk, path)) return undefined;
    throw new Refusal('UNREADABLE_FILE', `${name} is a folder, or behind a link that leads nowhere.`);
  }
  const value = parseJsonText(text, name);
  if (!isRecord(value)) throw new Refusal('UNREADABLE_FILE', `${name} does not hold a JSON object.`);
  return { text, value };
}

/** Whether nothing has its name, and no broken link is in place of its folder. */
function isAbsent(disk: Disk, path: string): boolean {
  const isListed = (place: string): boolean => namesIn(dirname(place)).includes(basename(place));
  return disk.info(dirname(path)) ? !isListed(path) : !isListed(dirname(path));
}

/** Everything is on by default. A file that cannot be understood throws, so that it never grants anything. */
export function readSettings(root: string): WorkerSettings {
  const stored = readObjectFile(root, SETTINGS_FILE)?.value ?? {};
  const { projectId, permissions = {}, allowedHosts = [] } = stored;
  if (projectId !== undefined && typeof projectId !== 'string')
    throw invalid('projectId', projectId, 'a string');
  if (!isRecord(permissions))
    throw invalid('permissions', permissions, 'an object such as {"script": false}');
  if (
    !Array.isArray(allowedHosts) ||
    !allowedHosts.every((host) => typeof host === 'string' && HOST.test(host))
  )
    throw invalid('allowedHosts', allowedHosts, 'a list such as ["api.example.com"]');
  refuseMisspelt(stored, ['permissions']);
  refuseMisspelt(permissions, PERMISSIONS);
  const entries = PERMISSIONS.map((name) => {
    const { [name]: allowed = true } = permissions;
    if (typeof allowed !== 'boolean') throw invalid(`permissions.${name}`, allowed, 'true or false');
    return [name, allowed];
  });
  return { projectId, permissions: Object.fromEntries(entries), allowedHosts };
}

/** Keeps whatever else the file holds, and its layout. */
export function writeSettings(root: string, change: SettingsChange): void {
  const path = join(root, SETTINGS_FILE);
  const seen = new Seen(root).look(path);
  const current = readSettings(root);
  const { text = '{}\n', value: before = {} } = readObjectFile(root, SETTINGS_FILE) ?? {};
  const after = {
    formatVersion: FORMAT_VERSION,
    ...before,
    projectId: change.projectId ?? current.projectId,
    permissions: { ...(before.permissions as object), ...current.permissions, ...change.permissions },
  };
  const rewritten = rewriteJsonText(text, before as Json, after as Json);
  if (rewritten === text) return;
  if (text.includes('\uFFFD')) new Disk(root).requireUtf8(path, SETTINGS_FILE);
  writeProjectFile(root, path, rewritten, seen);
}

/** Unknown fields are kept for later releases, but a slip such as `"Scripts": false` must not leave scripts allowed. */
function refuseMisspelt(object: object, names: readonly string[]): void {
  const stem = (name: string): string => name.trim().toLowerCase().replace(/s$/, '');
  for (const key of Object.keys(object)) {
    const meant = names.find((name) => name !== key && stem(name) === stem(key));
    if (meant)
      throw new Refusal('UNREADABLE_FILE', `${quote(key)} in ${SETTINGS_FILE} should be spelt "${meant}".`);
  }
}

function invalid(field: string, value: unknown, wanted: string): Refusal {
  return new Refusal(
    'UNREADABLE_FILE',
    `${field} in ${SETTINGS_FILE} must be ${wanted}, but is ${quote(value)}.`,
  );
}
