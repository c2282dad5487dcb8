import { isDeepStrictEqual } from 'node:util';
import {
  attempt,
  isJsonObject,
  type Json,
  jsonAt,
  ModelError,
  withDottedValues,
} from '@cocos-mcp/project-model';
import { isImportOf } from '@cocos-mcp/project-model/compare';
import { LOCAL } from '@cocos-mcp/project-model/settings';
import type { Seen } from '@cocos-mcp/worker-core';
import { LAG, poll } from './channel';
import { authorOfJson, keepingOtherSaves } from './other-saves';
import type { Session } from './session';

/** Creator's own bookkeeping. */
const VERSION = '__version__';

function withoutVersion(content: Json): Record<string, Json> {
  const { [VERSION]: _, ...settings } = isJsonObject(content) ? content : {};
  return settings as Record<string, Json>;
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
    return Object.entries(values).filter(
      ([key, value]) =>
        stored instanceof ModelError || !isDeepStrictEqual(jsonAt(stored, ...key.split('.')), value),
    );
  };
  // Not `project/set-config`: that can answer true and do nothing, and writes at a moment that we cannot see coming.
  for (const [key, value] of missing()) {
    const storing = packageName.startsWith(LOCAL)
      ? channel.editor.setLocalSetting(packageName.slice(LOCAL.length), key, value)
      : channel.editor.setProjectSetting(packageName, key, value);
    await channel.waitFor(storing, `stored the setting ${key}`);
  }
  await poll(() => missing().length === 0, LAG);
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
  const wanted = withDottedValues(before, values);
  const authorOf = authorOfJson(before, wanted, withoutVersion);
  const isKept = await keepingOtherSaves(session, path, authorOf, async () => {
    if (!seen.holds(path)) throw seen.conflict(path);
    await store(session, packageName, values);
    // Creator saves the whole file as it remembers it, which drops what a pull has changed since.
    const stored = project.settings.stored(packageName);
    if (authorOf(JSON.stringify(stored)) !== 'ours') return;
    const dropped = Object.entries(withoutVersion(wanted)).filter(
      ([key, value]) => !key.includes('.') && !isImportOf(stored[key] ?? null, value),
    );
    await store(session, packageName, Object.fromEntries(dropped));
  });
  if (!isKept) throw seen.conflict(path);
  seen.wrote(path);
  // The open scene may keep the old size until it is told.
  if (Object.keys(values).some((key) => key.startsWith('general.designResolution')))
    await channel.send('project/change-design-resolution');
}
