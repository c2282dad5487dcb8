// Built for the Node 14 of older Creators, so that it gets as far as saying that they are too old.
import { BROADCASTS, type Broadcast } from './bridge';
import { Supervisor } from './main/supervisor';
import { EXTENSION_NAME, type PanelChange, type PanelState } from './panel/state';

let worker: Supervisor | undefined;

/** With a newer Node the Worker runs, and tells agents too of a Creator that it does not support. */
function tooOld(): string | undefined {
  if (Number.parseInt(process.versions.node, 10) >= 20) return undefined;
  return `Creator ${Editor.App.version} is not supported. Open the project with 3.8.8 or a later 3.8, or close Creator and run: cocos-mcp serve DIR`;
}

async function panelState(): Promise<PanelState> {
  if (tooOld()) return { connection: 'refused', reason: tooOld() };
  await worker?.launched;
  return (await worker?.api?.panelState()) ?? { connection: 'stopped', reason: worker?.failure };
}

async function panelChange(change: PanelChange): Promise<string | undefined> {
  if (!worker?.api) throw new Error('The Worker is not running.');
  return worker.api.change(change);
}

/** Creator keeps this module in its require cache, so `load` may come again, with or without `unload`. */
export function load(): void {
  if (tooOld()) {
    console.error(`[cocos-mcp] ${tooOld()}`);
    return;
  }
  worker ??= new Supervisor({
    root: Editor.Project.path,
    creatorVersion: Editor.App.version,
    execPath: process.execPath,
    editorPid: process.pid,
    startedAt: Date.now() - process.uptime() * 1000,
  });
}

export async function unload(): Promise<void> {
  const leaving = worker;
  worker = undefined;
  await leaving?.stop();
}

function forward(broadcast: Broadcast): (uuid: unknown) => void {
  return (uuid) => {
    const hint = { broadcast, time: Date.now(), uuid: typeof uuid === 'string' ? uuid : undefined };
    void worker?.launched.then(() => worker?.api?.heard.asEvent(hint));
  };
}

/** Named as the messages in `package.json` that lead to them. */
export const methods = {
  ...Object.fromEntries(BROADCASTS.map((broadcast) => [broadcast, forward(broadcast)])),
  'open-panel': (): Promise<boolean> => Editor.Panel.open(EXTENSION_NAME),
  'panel-state': panelState,
  'panel-change': panelChange,
};
