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

/** Creator indents its JSON, so only the last bracket starts a line. */
const FIRST_DOCUMENT = /^.*?\n[\]}]/s;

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

/** Another program's save, if the last version is Creator's and has replaced it. */
async function overwrittenSave(
  recorded: Version[],
  authorOf: Author,
  remembered?: () => Promise<unknown>,
): Promise<{ theirs: Buffer; last: Buffer } | undefined> {
  const versions = recorded
    .sort((a, b) => Number(a.readAt - b.readAt))
    .map(({ bytes }) => Buffer.from(bytes));
  const isBy = (author: string, text: unknown): boolean => attempt(() => authorOf(String(text))) === author;
  const last = versions.pop();
  const theirs = versions.findLast((bytes) => isBy('theirs', bytes));
  if (!theirs || !last) return undefined;
  const isCreators =
    isBy('ours', last) ||
    // When both write at once, the end of a longer save is left behind Creator's text.
    (last.length === theirs.length && isBy('ours', FIRST_DOCUMENT.exec(String(last))?.[0])) ||
    // The other program may have undone its own save, but then Creator still has our change.
    (remembered && isBy('old', last) && isBy('old', JSON.stringify(await remembered())));
  return isCreators ? { theirs, last } : undefined;
}

/**
 * Reads each version of a file while Creator is to `write` it. When Creator has replaced another program's save, that
 * is put back, and the answer is false. Two more threads read too, as a busy machine can wake any one too late.
 * `remembered` is Creator's copy of a meta, which it may write back when it finds the file half saved.
 */
export async function keepingOtherSaves(
  { project: { root }, channel: { editor } }: Pick<Session, 'project' | 'channel'>,
  path: string,
  authorOf: Author,
  write: () => Promise<unknown>,
  remembered?: () => Promise<unknown>,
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
  const lost = await overwrittenSave([...recorded.flat(), ...stopRecording(path)], authorOf, remembered);
  if (lost) {
    writeProjectFile(root, path, lost.theirs, new Seen(root).read(path, lost.last));
    return false;
  }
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
