import { shell } from 'electron';
import type { EditorApi } from '../bridge';
import { recordNow, startRecording, stopRecording } from '../file-versions';
import { captureSceneView } from './scene-view';

export const editorApi: EditorApi = {
  async request(target, message, args) {
    try {
      return await Editor.Message.request(target, message, ...args);
    } catch (error) {
      // Creator rejects with strings and with errors of other processes, which may not cross threads.
      throw new Error((error as Error | undefined)?.message ?? String(error));
    }
  },

  selected: (type) => [...Editor.Selection.getSelected(type)],

  selectNodes(uuids) {
    Editor.Selection.clear('node');
    if (uuids.length > 0) Editor.Selection.select('node', uuids);
  },

  async logsSince(since) {
    const entries = await Editor.Logger.query();
    return entries
      .filter(({ time }) => time >= since)
      .map(({ type, message, stack, time }) => ({
        level: type === 'warn' || type === 'error' ? type : 'log',
        message: String(message),
        // Typed as a string, but some processes send a list of lines.
        stack: [stack ?? ''].flat().join('\n'),
        time,
      }));
  },

  setting: (packageName, key, scope) =>
    scope === 'local'
      ? Editor.Profile.getConfig(packageName, key, scope)
      : Editor.Profile.getProject(packageName, key),

  async setSetting(packageName, key, scope, json) {
    const value = json as Editor.Profile.ProfileValueType;
    recordNow();
    if (scope === 'local') await Editor.Profile.setConfig(packageName, key, value, scope);
    else await Editor.Profile.setProject(packageName, key, value);
  },

  startRecording,
  stopRecording,
  captureSceneView,

  openInBrowser: (url) => shell.openExternal(url),
};
