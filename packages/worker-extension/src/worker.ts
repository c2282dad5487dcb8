import { join } from 'node:path';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { findAction, isWrite } from '@cocos-mcp/contract';
import { MANAGER_BUNDLE } from '@cocos-mcp/manager/client';
import { Project } from '@cocos-mcp/project-model';
import { ProjectWorker, realFolder, runAction } from '@cocos-mcp/worker-core';
import { connect, type EditorApi, type ThreadApi, type ThreadData } from './bridge';
import { poll } from './creator/channel';
import { CreatorHost } from './creator/host';
import { applyPanelChange, readPanelState } from './panel/backend';

const { root, creatorVersion, execPath, editorPid, startedAt } = workerData as ThreadData;
// A thread has a `process` of its own, without what the editor has set on the main one.
process.execPath = execPath;
const project = new Project(realFolder(root));

const editor = connect<EditorApi, ThreadApi>(parentPort as MessagePort, {
  heard: (hint) => host.heard(hint),
  panelState: () => readPanelState(worker),
  change: (change) => applyPanelChange(worker, change),
  close: () => worker.close(),
});

const host: CreatorHost = new CreatorHost(project, editor, {
  startedAt,
  onCompiling: (compiling) => worker.setCompiling(compiling),
});

const worker: ProjectWorker = new ProjectWorker({
  root,
  mode: 'creator',
  creatorVersion,
  editorPid,
  manager: { bundle: join(__dirname, MANAGER_BUNDLE) },
  loading: true,
  execute: (name, input, context) =>
    host.serve(
      () => runAction({ project, host, ...context }, name, input),
      isWrite(findAction(name)) && !input.dryRun,
    ),
  unsettled: () => host.unsettled(),
});

const previewUrl = (): Promise<URL | undefined> => host.editor.preview.url().catch(() => undefined);

void host
  .started((reason) => worker.setLoading(reason))
  .then(async () => {
    const first = await previewUrl();
    if (first) worker.setPreviewPort(Number(first.port));
    worker.setLoading(undefined);
    if (!first) worker.setPreviewPort(Number((await poll(previewUrl, Number.POSITIVE_INFINITY))?.port));
  });
