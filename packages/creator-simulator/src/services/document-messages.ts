import type { Handlers } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { isOn } from '../editor/switches';
import type { LiveDocument } from '../scene/document';
import { dumpNode } from '../scene/dump';
import type { Stage } from './stage';

interface Recording {
  document: LiveDocument;
  uuids: string[];
  before: string;
}

function stateOf({ document, uuids }: Omit<Recording, 'before'>): string {
  const nodes = uuids.map((uuid) => document.node(uuid) ?? document.component(uuid)?.node);
  return JSON.stringify(nodes.map((node) => node && dumpNode(node, document)));
}

/** Only a bracket whose listed nodes changed makes a document dirty. Nothing here ever restores content. */
export function undoMessages(stage: Stage): Handlers {
  const recordings = new Map<string, Recording>();
  let count = 0;
  const end = (id: string): void => {
    const recording = recordings.get(id);
    recordings.delete(id);
    if (recording && stateOf(recording) !== recording.before) recording.document.undoPosition++;
  };
  return {
    'begin-recording': (listed: string | string[], options?: { auto?: boolean }): string => {
      const subject = { document: stage.current, uuids: [listed].flat() };
      const id = `recording-${++count}`;
      recordings.set(id, { ...subject, before: stateOf(subject) });
      if (options?.auto ?? isOn('recordingEndsItself')) later(DELAY.frame, () => end(id));
      return id;
    },
    'end-recording': end,
    'cancel-recording': (id: string): void => void recordings.delete(id),
    snapshot: () => undefined,
    undo: (): void => {
      stage.current.undoPosition = Math.max(0, stage.current.undoPosition - 1);
    },
  };
}

function tabMessages(stage: Stage): Handlers {
  const tab = (uuid: string): LiveDocument | undefined =>
    stage.documents.find((document) => document.uuid === uuid);
  return {
    'multi-is-multi-edit-mode': () => stage.multiTab,
    'multi-scene-query': () =>
      (stage.multiTab ? stage.documents : []).map((document) => ({
        name: stage.nameOf(document),
        uuid: document.uuid,
        dirty: document.dirty,
        type: document.isPrefab ? 'prefab' : 'scene',
        url: stage.urlOf(document) ?? '',
      })),
    'multi-scene-focus': (uuid: string) => (tab(uuid) ? stage.open(uuid) : undefined),
    'multi-close-scene': async (uuid: string): Promise<void> => {
      const document = tab(uuid);
      if (document) await stage.close(document);
    },
  };
}

export function documentMessages(stage: Stage): Handlers {
  const hidesItsState = (): boolean => stage.current.isPrefab && isOn('prefabModeStaysClean');
  /** Not a url, a prefab, or the scene that is shown already. */
  const isOpenable = (uuid: string): boolean =>
    !uuid.startsWith('db://') &&
    stage.assets.typeOf(uuid) !== 'cc.Prefab' &&
    !(stage.mode && uuid === stage.current.uuid);
  return {
    'query-is-ready': () => stage.ready,
    'query-scene-mode': () => stage.mode,
    'query-current-scene': () => stage.currentUuid,
    'query-dirty': () => stage.mode !== '' && stage.current.dirty && !hidesItsState(),
    'query-scene-json': () => stage.lastScene?.serialize() ?? '',
    'open-scene': (uuid: string) => (isOpenable(uuid) ? stage.open(uuid) : undefined),
    'save-scene': async (asNew?: unknown) => {
      const answer = await stage.save(stage.current, Boolean(asNew));
      return hidesItsState() ? null : answer;
    },
    // Seen on real Creator: a scene stays open, and the answer is false.
    'close-scene': () => stage.current.isPrefab && stage.close(stage.current),
    'load-empty-scene': () => stage.leaveForUntitled(),
    'soft-reload': () => stage.current.reload(),
    'editor-preview-set-play': (on: boolean): boolean => {
      stage.setOverlay(on ? 'preview' : undefined);
      return true;
    },
    ...tabMessages(stage),
  };
}
