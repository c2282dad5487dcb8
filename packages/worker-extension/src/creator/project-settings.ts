import { isDeepStrictEqual } from 'node:util';
import {
  attempt,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonAt,
  ModelError,
  withDottedValues,
} from '@cocos-mcp/project-model';
import { isImportOf } from '@cocos-mcp/project-model/compare';
import { parseJsonText, rewriteJsonText } from '@cocos-mcp/project-model/documents';
import { LOCAL, settingsFile } from '@cocos-mcp/project-model/settings';
import { Seen, writeProjectFile } from '@cocos-mcp/worker-core';
import type { SettingScope } from '../bridge';
import { inTime, LAG, poll } from './channel';
import { type Author, authorOfJson, keepingOtherSaves } from './other-saves';
import type { Session } from './session';

/** Creator's own bookkeeping. */
const VERSION = '__version__';

function withoutVersion(content: Json): Record<string, Json> {
  const { [VERSION]: _, ...settings } = isJsonObject(content) ? content : {};
  return settings as Record<string, Json>;
}

function profileOf(packageName: string): { name: string; scope: SettingScope } {
  return packageName.startsWith(LOCAL)
    ? { name: packageName.slice(LOCAL.length), scope: 'local' }
    : { name: packageName, scope: 'project' };
}

function isIn(content: Json, [key, value]: [string, Json]): boolean {
  return isDeepStrictEqual(jsonAt(content, ...key.split('.')), value);
}

/** Resolves once the values are on disk, or Creator has had its time. */
async function store(
  { project, channel }: Session,
  packageName: string,
  values: Record<string, Json>,
): Promise<void> {
  const missing = (): [string, Json][] => {
    project.refresh();
    // Half a file is somebody's save in progress, and Creator's may still follow it.
    const stored = attempt(() => project.settings.stored(packageName));
    return Object.entries(values).filter((entry) => stored instanceof ModelError || !isIn(stored, entry));
  };
  // Not `project/set-config`: that can answer true and do nothing, and writes at a moment that we cannot see coming.
  const { name, scope } = profileOf(packageName);
  for (const [key, value] of missing())
    await channel.waitFor(channel.editor.setSetting(name, key, scope, value), `stored the setting ${key}`);
  await poll(() => missing().length === 0, LAG);
}

/**
 * Creator saves the whole file as it remembers it, which undoes what a pull has changed since. That is written back
 * as a file: each further write by Creator could replace another program's save.
 */
async function restorePulled(
  { project, channel }: Session,
  packageName: string,
  before: Json,
  values: Record<string, Json>,
  authorOf: Author,
): Promise<void> {
  const path = project.settings.pathOf(packageName);
  const text = project.files.info(path) && project.files.requireUtf8(path, settingsFile(packageName));
  if (!text || authorOf(text) !== 'ours') return;
  const stored = parseJsonText(text, path) as JsonObject;
  const landed = Object.entries(values).filter((entry) => isIn(stored, entry));
  const wanted = withDottedValues(before, Object.fromEntries(landed));
  const { name, scope } = profileOf(packageName);
  const restored = { ...stored };
  for (const key of Object.keys({ ...withoutVersion(stored), ...withoutVersion(wanted) })) {
    const [now, value] = [stored[key], jsonAt(wanted, key)];
    if (isDeepStrictEqual(now, value)) continue;
    // What Creator does not remember is from a save that came after its own.
    const remembered = await inTime(channel.editor.setting(name, key, scope), 'answered');
    if (now !== undefined && !isImportOf(remembered ?? null, now)) continue;
    if (value === undefined) delete restored[key];
    else restored[key] = value;
  }
  if (isDeepStrictEqual(restored, stored)) return;
  const seen = new Seen(project.root).read(path, Buffer.from(text));
  writeProjectFile(project.root, path, rewriteJsonText(text, stored, restored), seen);
}

/** Values by dotted key. */
export async function saveSettings(
  session: Session,
  packageName: string,
  values: Record<string, Json>,
  seen: Seen,
): Promise<void> {
  const { project, channel } = session;
  const path = project.settings.pathOf(packageName);
  project.refresh();
  const before = project.settings.stored(packageName);
  const authorOf = authorOfJson(before, withDottedValues(before, values), withoutVersion);
  const isKept = await keepingOtherSaves(session, path, authorOf, async () => {
    if (!seen.holds(path)) throw seen.conflict(path);
    // The values before one that fails have been saved.
    await store(session, packageName, values).finally(() =>
      restorePulled(session, packageName, before, values, authorOf),
    );
  });
  if (!isKept) throw seen.conflict(path);
  seen.wrote(path);
  // The open scene may keep the old size until it is told.
  if (Object.keys(values).some((key) => key.startsWith('general.designResolution')))
    await channel.send('project/change-design-resolution');
}
