import { join } from 'node:path';
import { BROADCASTS, type Broadcast } from './bridge';
import { WorkerThread } from './main/worker-thread';
import { EXTENSION_NAME, type PanelChange, type PanelState } from './panel/state';

let worker: WorkerThread | undefined;

/** Creator keeps this module in its require cache, so `load` may come again, with or without `unload`. */
export function load(): void {
  worker ??= new WorkerThread(join(__dirname, 'worker.cjs'), {
    root: Editor.Project.path,
    creatorVersion: Editor.App.version,
    execPath: process.execPath,
    startedAt: Date.now() - process.uptime() * 1000,
  });
}

export async function unload(): Promise<void> {
  const leaving = worker;
  worker = undefined;
  await leaving?.stop();
}

function forward(broadcast: Broadcast): (uuid: unknown) => void {
  return (uuid) =>
    void worker?.api?.heard.asEvent({
      broadcast,
      time: Date.now(),
      uuid: typeof uuid === 'string' ? uuid : undefined,
    });
}

/** Named as the messages in `package.json` that lead to them. */
export const methods = {
  ...Object.fromEntries(BROADCASTS.map((broadcast) => [broadcast, forward(broadcast)])),
  'open-panel': (): Promise<boolean> => Editor.Panel.open(EXTENSION_NAME),
  'panel-state': async (): Promise<PanelState> =>
    (await worker?.api?.panelState()) ?? { connection: 'stopped', reason: worker?.failure },
  'panel-change': async (change: PanelChange): Promise<void> => worker?.api?.change(change),
};
