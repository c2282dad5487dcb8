// Creator writes over whatever is there, some time after it is asked to.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Worker } from 'node:worker_threads';
import { attempt, isJsonObject, type Json, jsonAt, ModelError } from '@cocos-mcp/project-model';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { Seen, writeProjectFile } from '@cocos-mcp/worker-core';
import { connect, type EditorApi, type Remote } from '../bridge';
import { startRecording, stopRecording, type Version } from '../file-versions';
import { inTime } from './channel';
import type { Session } from './session';

/** `ours` has the change that Creator was asked to write, and `old` means what the file did. Half a file throws. */
export type Author = (text: string) => 'ours' | 'old' | 'theirs';

type Recorder = Pick<EditorApi, 'startRecording' | 'stopRecording'>;

let recorder: Remote<Recorder> | undefined;

function startRecorder(): Remote<Recorder> {
  const thread = new Worker(join(__dirname, 'recorder.cjs'), { execArgv: [] });
  thread.on('error', () => {
    recorder = undefined;
  });
  const remote = connect<Recorder, object>(thread, {});
  thread.unref();
  return remote;
}

/** Whether the last version is Creator's, over another program's save. That save is then put back. */
function restoreSave(root: string, path: string, recorded: Version[], authorOf: Author): boolean {
  const versions = recorded
    .sort((a, b) => Number(a.readAt - b.readAt))
    .map(({ bytes }) => Buffer.from(bytes));
  const isBy = (author: string, bytes: Buffer): boolean => attempt(() => authorOf(String(bytes))) === author;
  const last = versions.pop();
  const theirs = versions.findLast((bytes) => isBy('theirs', bytes));
  if (!theirs || !last || !isBy('ours', last)) return false;
  writeProjectFile(root, path, theirs, new Seen(root).read(path, last));
  return true;
}

/**
 * Reads each version of a file while Creator is to `write` it. When Creator has replaced another program's save, that
 * is put back, and the answer is false. Two more threads read too, as a busy machine can wake any one too late.
 */
export async function keepingOtherSaves(
  { project: { root }, channel: { editor } }: Pick<Session, 'project' | 'channel'>,
  path: string,
  authorOf: Author,
  write: () => Promise<unknown>,
): Promise<boolean> {
  recorder ??= startRecorder();
  const others = [editor, recorder];
  await inTime(Promise.all(others.map((other) => other.startRecording(path))), 'answered');
  startRecording(path);
  // A write that fails, or is never answered, may have reached the disk all the same.
  const [written] = await Promise.allSettled([write()]);
  const recorded = await Promise.all(
    others.map((other) => inTime(other.stopRecording(path), 'answered').catch(() => [])),
  );
  if (restoreSave(root, path, [...recorded.flat(), ...stopRecording(path)], authorOf)) return false;
  if (written.status === 'rejected') throw written.reason;
  return true;
}

/** A removed key counts as a change of its whole object, since another program's save may lack it too. */
function changedKeys(before: Json | undefined, after: Json | undefined): string[][] {
  if (!isJsonObject(after)) return isDeepStrictEqual(before, after) ? [] : [[]];
  const inside = Object.keys(after).flatMap((key) =>
    changedKeys(jsonAt(before, key), after[key]).map((keys) => [key, ...keys]),
  );
  const keepsAll = isJsonObject(before) && Object.keys(before).every((key) => key in after);
  return keepsAll ? inside : [[], ...inside];
}

/** For a JSON file that is to go from `before` to `wanted`. `meaning` leaves out what Creator changes by itself. */
export function authorOfJson(before: Json, wanted: Json, meaning: (content: Json) => unknown): Author {
  const changed = changedKeys(before, wanted);
  return (text) => {
    const content = parseJsonText(text, 'The file');
    if (!isJsonObject(content)) throw new ModelError('UNREADABLE_FILE', 'The file holds no object.');
    if (changed.some((keys) => isDeepStrictEqual(jsonAt(content, ...keys), jsonAt(wanted, ...keys))))
      return 'ours';
    return isDeepStrictEqual(meaning(content), meaning(before)) ? 'old' : 'theirs';
  };
}
