import { isDeepStrictEqual } from 'node:util';
import { type Json, jsonAt } from '@cocos-mcp/project-model';
import { inTime, LAG, poll } from './channel';
import type { Session } from './session';

/** Values by dotted key. Resolves once they are on disk, or Creator has had its time. */
export async function saveSettings(
  { project, channel }: Session,
  packageName: string,
  values: Record<string, Json>,
): Promise<void> {
  const missing = (): [string, Json][] => {
    project.refresh();
    const stored = project.settings.stored(packageName);
    return Object.entries(values).filter(
      ([key, value]) => !isDeepStrictEqual(jsonAt(stored, ...key.split('.')), value),
    );
  };
  // The message also tells the editor's panels, but can answer true and do nothing.
  for (const [key, value] of missing()) await channel.send('project/set-config', packageName, key, value);
  if (!(await poll(() => missing().length === 0, LAG))) {
    for (const [key, value] of missing())
      await inTime(channel.editor.setProjectSetting(packageName, key, value), `stored the setting ${key}`);
    await poll(() => missing().length === 0, LAG);
  }
  // The open scene may keep the old size until it is told.
  if (Object.keys(values).some((key) => key.startsWith('general.designResolution')))
    await channel.send('project/change-design-resolution');
}
